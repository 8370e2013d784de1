name: protomer-training
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - numpy
  - onnx
  - scikit-learn
  - scipy
  - pandas # for the test of docs/python.md
  - ruff
  - mypy
