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
task=${SLURM_ARRAY_JOB_ID}_$shard

signal=
trap 'signal=USR1' USR1
trap 'signal=TERM' TERM

mkdir -p "$folder"
quadrille count "$problem" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" \
    --checkpoint "$folder/$shard.checkpoint" -o "$folder/$shard.json" &
count=$!
# A signal ends this wait.
[[ $signal ]] || wait $count

# Slurm may have sent TERM to the count too, and a second one would cut its save short.
if [[ $signal == TERM ]]; then
    for _ in {1..30}; do
        kill -0 $count 2>/dev/null || break
        sleep 0.1
    done
fi
trap '' USR1 TERM
if [[ $signal ]]; then
    kill -TERM $count 2>/dev/null
fi
wait $count
status=$?
# Bash loses the status of a child that ends just as a signal comes.
if [[ $signal ]] && ((status == 127 || status == 255)); then
    status=143
fi

# 143 is a count that TERM stopped. scancel sends TERM too, and its task must stay cancelled.
if ((status == 143)) && ! sacct -nX -j "$task" -o State 2>/dev/null | grep -q CANCELLED; then
    scontrol requeue "$task"
fi
exit $status
