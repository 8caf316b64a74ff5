#!/bin/bash -l
#SBATCH --job-name=quiz
#SBATCH --partition=brighton
#SBATCH --gres=gpu:RTX:1
#SBATCH --time=00:05:00
#SBATCH --output=%x-%j.out

set -e
trap 'echo "== end of job, exit status $? =="' EXIT
module purge || true
module load CUDA/12.9.1

nvidia-smi
