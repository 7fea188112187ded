"""Run a command beside a one-node Slurm. Start it under `unshare --net --mount`, so that nothing outside is touched."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path


def configuration(state):
    node = socket.gethostname().partition(".")[0]
    settings = {
        "ClusterName": "test",
        "SlurmctldHost": f"{node}(127.0.0.1)",
        "AuthInfo": f"socket={state}/munge",
        **dict.fromkeys(("StateSaveLocation", "SlurmdSpoolDir"), state),
        **{f"{daemon}PidFile": state / f"{daemon}.pid" for daemon in ("Slurmctld", "Slurmd")},
        "ProctrackType": "proctrack/linuxproc",  # containers have no cgroups to give
        "SelectType": "select/cons_tres",
        "SelectTypeParameters": "CR_CPU_Memory",
        "SlurmdParameters": "config_overrides",
        "MinJobAge": 900,  # without an accounting database, squeue is the only record of a finished job
        "NodeName": f"{node} NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000",
        "PartitionName": "all Nodes=ALL Default=YES",
    }
    return "".join(f"{key}={value}\n" for key, value in settings.items())


def wait_until(ready):
    deadline = time.monotonic() + 60
    while not ready():
        assert time.monotonic() < deadline, "Slurm did not start"
        time.sleep(0.3)


def main(command):
    with ExitStack() as stack:
        state = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        state.chmod(0o755)

        def start(*arguments):
            stack.callback(stack.enter_context(subprocess.Popen(arguments, stderr=subprocess.DEVNULL)).terminate)

        # Name lookups ignore IPv4 unless an address other than 127.0.0.1 exists. Job steps read only /etc/slurm.
        for setup in ("ip link set lo up", "ip address add 127.0.1.1/8 dev lo", "mount -t tmpfs tmpfs /etc/slurm"):
            subprocess.run(setup.split(), check=True)
        Path("/etc/slurm/slurm.conf").write_text(configuration(state))
        (state / "key").write_bytes(os.urandom(128))
        (state / "key").chmod(0o600)
        start(
            "munged",
            "--foreground",
            f"--socket={state}/munge",
            *(f"--{name}-file={state}/{name}" for name in ("key", "pid", "seed")),
        )
        wait_until((state / "munge").exists)
        start("slurmctld", "-D")
        start("slurmd", "-D")
        wait_until(lambda: b"idle" in subprocess.run(["sinfo"], capture_output=True).stdout)
        return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
