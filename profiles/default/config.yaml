# Snakemake applies this profile to every run, beside any that --profile names.

# Not `code`: each rule's params hold a digest of its code, which notices edits to modules and ignores a reinstall.
rerun-triggers: [mtime, params, input, software-env]
rerun-incomplete: true # resume after a kill
keep-going: true # one corpus's failure does not stop the others
resources:
  connections: 2 # to Wikimedia
