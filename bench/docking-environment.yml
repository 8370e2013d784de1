# The docking tools that `node bench/docking.js` runs beside Protomer.
channels: [conda-forge]
dependencies:
  - meeko
  - molscrub
