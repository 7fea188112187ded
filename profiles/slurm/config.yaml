# Add your site's account and partition under default-resources, as slurm_account and slurm_partition.
executor: slurm
jobs: 100
retries: 2 # each asks for half again as much memory and time
latency-wait: 60
local-cores: 2
default-resources:
  mem_mb: 1000
  runtime: 10
