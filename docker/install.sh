#!/bin/sh
# Installs the project in the working folder, and its encoder, under the folder $1.
set -eu

python3 -m venv "$1/venv"
install="$1/venv/bin/pip install --no-cache-dir --constraint constraints.txt"
# PyPI's torch brings several gigabytes of CUDA with it.
$install --no-deps ${TORCH_INDEX:+--index-url "$TORCH_INDEX"} torch
$install ".[slack,teams]"
# Headers and test programs, which only building against torch needs.
rm -rf "$1"/venv/lib/python3*/site-packages/torch/include "$1"/venv/lib/python3*/site-packages/torch/test

HF_HOME="$1/models" "$1/venv/bin/python" -I -c \
    "from askfew.policies.routing.encoders import load_encoder; load_encoder('minilm')"
chmod -R a+rX "$1/models"
