#!/bin/bash -l
#SBATCH --job-name=profiling
#SBATCH --partition=brighton
#SBATCH --gres=gpu:RTX:1
#SBATCH --cpus-per-task=2
#SBATCH --mem=8G
#SBATCH --time=00:05:00
#SBATCH --output=%x-%j.out

set -e # stop at the first command that fails
trap 'echo "== end of job, exit status $? =="' EXIT
echo "Job $SLURM_JOB_ID on $(hostname) at $(date)"

module purge || true
module load CUDA/12.9.1

# Build into a folder of this job's own, where no later job or edit can replace the programs.
make INTO="runs/$SLURM_JOB_ID"
cd "runs/$SLURM_JOB_ID"

./row_sums

# profile VERSION: --clock-control none leaves the clocks of a shared GPU alone.
profile() {
    echo "--- $1 under ncu"
    LC_ALL=C ncu --clock-control none --section SpeedOfLight --section Occupancy \
        --section SourceCounters --metrics "$sectors,$requests" ./row_sums "$1" 2>&1 | tee "$1.txt"
}
sectors=l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
requests=l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
set -o pipefail # so that tee does not hide a failure of ncu

if [[ ${BACKEND-} == cpu ]]; then
    echo "SKIPPED ncu: it needs a GPU"
elif ! command -v ncu >/dev/null; then
    echo "SKIPPED ncu: it is not installed here"
elif profile slow; then
    profile yours
    LC_ALL=C awk -f sectors.awk slow.txt yours.txt
    exit
elif grep -q ERR_NVGPUCTRPERM slow.txt; then
    echo "SKIPPED ncu: this cluster lets only administrators read the GPU's counters"
else
    echo "SKIPPED ncu: it cannot profile here, for the reason above"
fi

echo "--- the CPU model counts in place of ncu, on a smaller matrix"
make -s -C ../.. BACKEND=cpu INTO="runs/$SLURM_JOB_ID/model"
./model/count_on_model.sh
