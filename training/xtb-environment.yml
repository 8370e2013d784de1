# For the training commands that compute geometries and energies. Prediction does not need it.
name: protomer-xtb
channels:
  - conda-forge
dependencies:
  - xtb=6.7.1
  - openbabel=3.2.1
