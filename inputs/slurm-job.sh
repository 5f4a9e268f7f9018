#!/bin/bash
# A Slurm job that runs deck.yaml on 8 GPUs. Submit it again until it ends with status 0: each
# submission goes on from the last, and one too many does no harm.
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --time=04:00:00
#SBATCH --signal=TERM@120
#SBATCH --requeue

srun --mpi=pmix clatter run deck.yaml --resume
