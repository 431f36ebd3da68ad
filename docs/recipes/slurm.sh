#!/usr/bin/env bash
# Counts one problem as a Slurm job array. A task that is preempted or nears its time limit saves
# its checkpoint, goes back into the queue, and resumes.
#     sbatch --array=1-16 slurm.sh PROBLEM 16 FOLDER
#     quadrille merge FOLDER/*.json
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --time=04:00:00
#SBATCH --signal=B:USR1@60
set -u
problem=$1 shards=$2 folder=$3 shard=$SLURM_ARRAY_TASK_ID

mkdir -p "$folder"
quadrille count "$problem" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" \
    --checkpoint "$folder/$shard.checkpoint" -o "$folder/$shard.json" &
count=$!
trap 'kill -TERM $count; wait $count; scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; exit' USR1
wait $count
