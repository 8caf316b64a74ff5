#!/bin/bash -l
#SBATCH --job-name=softmax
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
make INTO="runs/$SLURM_JOB_ID" softmax
cd "runs/$SLURM_JOB_ID"

# This is your softmax.cu with the checker, which marks it and then times it.
./softmax
