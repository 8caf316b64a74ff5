#!/bin/bash -l
#SBATCH --job-name=first-job
#SBATCH --partition=brighton
#SBATCH --gres=gpu:RTX:1
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=00:05:00
#SBATCH --output=%x-%j.out

set -e # stop at the first command that fails
trap 'echo "== end of job, exit status $? =="' EXIT
echo "Job $SLURM_JOB_ID on $(hostname) at $(date)"
echo "Slurm's name for this node is ${SLURMD_NODENAME-$(hostname)}"

module purge || true
module load CUDA/12.9.1

echo "CUDA_VISIBLE_DEVICES is ${CUDA_VISIBLE_DEVICES-unset}"
if [[ ${BACKEND-} == cpu ]]; then # rehearsing, on a machine with no GPU
    echo "SKIPPED nvidia-smi: needs a GPU"
else
    nvidia-smi
    nvidia-smi --query-gpu=name,compute_cap,memory.total,memory.free --format=csv
fi

# Build into a folder of this job's own, where no later job or edit can replace the programs.
make INTO="runs/$SLURM_JOB_ID"
cd "runs/$SLURM_JOB_ID"

./gpu_check
