#!/bin/bash -l
#SBATCH --job-name=profiling
#SBATCH --partition=gpu
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=2
#SBATCH --mem=8G
#SBATCH --time=00:05:00
#SBATCH --output=%x-%j.out

set -e # stop at the first command that fails
trap 'echo "== end of job, exit status $? =="' EXIT
echo "Job $SLURM_JOB_ID on $(hostname) at $(date)"

module purge || true
module try-load gridunesp # has job-nanny, which the purge unloaded
module load cuda/12.9

# Build into a folder of this job's own, where no later job or edit can replace the programs.
make INTO="runs/$SLURM_JOB_ID"
cd "runs/$SLURM_JOB_ID"

# job-nanny copies INPUT to scratch space, runs a command there and copies OUTPUT back.
export INPUT="row_sums model" OUTPUT="*"
command -v job-nanny >/dev/null || job-nanny() { "$@"; } # for clusters without it
job-nanny ./row_sums

# profile VERSION: --clock-control none leaves the clocks of a shared GPU alone.
profile() {
    echo "--- $1 under ncu"
    LC_ALL=C job-nanny ncu --clock-control none --section SpeedOfLight --section Occupancy \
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
job-nanny ./model/count_on_model.sh
