#!/usr/bin/env bash
# Counts one problem in shards with GNU parallel. Run it again to resume.
#     parallel.sh PROBLEM SHARDS FOLDER
set -euo pipefail
problem=$1 shards=$2 folder=$3

mkdir -p "$folder"
seq "$shards" | parallel --quote quadrille count "$problem" --threads 1 \
    --shard "{}/$shards" --checkpoint "$folder/{}.checkpoint" -o "$folder/{}.json"
quadrille merge "$folder"/*.json
