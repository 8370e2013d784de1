# The rule-based tools that `npm run bench` times beside Protomer.
channels: [conda-forge]
dependencies:
  - dimorphite-dl=2.0.2
  - openbabel=3
  - molscrub
