#!/bin/bash -l
#SBATCH --job-name=attention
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
export INPUT="*" OUTPUT="*"
command -v job-nanny >/dev/null || job-nanny() { "$@"; } # for clusters without it
# This is your attention.cu with the checker, which marks it and then times it.
job-nanny ./attention
