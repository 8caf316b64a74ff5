#!/bin/bash -l
#SBATCH --job-name=debugging
#SBATCH --partition=brighton
#SBATCH --gres=gpu:RTX:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=8G
#SBATCH --time=00:05:00
#SBATCH --output=%x-%j.out

set -e # stop at the first command that fails
trap 'echo "== end of job, exit status $? =="' EXIT
echo "Job $SLURM_JOB_ID on $(hostname) at $(date)"

module purge || true
module load CUDA/12.9.1

export WHOSE=${1:-yours} # "originals" has make build the programs as they were handed out
echo "Programs: $WHOSE"

# Build into a folder of this job's own, where no later job or edit can replace the programs.
make -j4 INTO="runs/$SLURM_JOB_ID"
cd "runs/$SLURM_JOB_ID"

# Each program runs even if an earlier one fails, and the job fails if any did.
status=0
for program in scale smooth totals reverse squares fade; do
    echo "--- $program by itself"
    "./$program" || status=1
done

if [[ ${BACKEND-} == cpu ]]; then
    echo "SKIPPED compute-sanitizer: it needs a GPU. The CPU model sees every bug here"
    exit "$status"
elif ! command -v compute-sanitizer >/dev/null; then
    echo "SKIPPED compute-sanitizer: it is not installed here"
    exit "$status"
fi

# examine PROGRAM TOOL OPTION...: without --error-exitcode, a finding would still give status 0.
examine() {
    echo "--- $1 under $2"
    if compute-sanitizer --error-exitcode 1 --print-limit 1 --tool "${@:2}" "./$1"; then
        echo "PASSED $1 is clean under $2"
    else
        echo "FAILED $1 under $2"
        status=1
    fi
}

examine scale memcheck --show-backtrace no
examine smooth racecheck --show-backtrace no
examine totals initcheck --show-backtrace no
examine reverse synccheck --show-backtrace no
examine squares memcheck --leak-check full

# A barrier that is too weak, or gone, can get past those tools. The CPU model speaks if it finds one.
[[ $WHOSE == yours ]] || exit "$status"
make -j2 -C ../.. BACKEND=cpu INTO="runs/$SLURM_JOB_ID/model" smooth reverse >/dev/null
for program in smooth reverse; do
    if ! report=$("./model/$program" 2>&1); then
        echo "$report"
        echo "FAILED $program on the CPU model"
        status=1
    fi
done
exit "$status"
