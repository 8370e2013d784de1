# What training/rebuild and training/review share. Sourced from the training folder.
mkdir -p work
environment=${TRAINING_ENV:-$PWD/work/environment}
[ -d "$environment" ] || micromamba create --yes --prefix "$environment" --file environment.yml
xtb_environment=${XTB_ENV:-$PWD/work/xtb-environment}
[ -d "$xtb_environment" ] || micromamba create --yes --prefix "$xtb_environment" --file xtb-environment.yml
PATH=$PATH:$xtb_environment/bin
npm run --prefix .. build
../node_modules/.bin/tsc -p .

# Without these, glibc hands each large tensor back to the kernel, and the next one has to fault it in again.
export MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=2000000000 OMP_NUM_THREADS=1
python() { "$environment/bin/python" "fit/$1" "${@:2}"; }
typescript() { node build/labels/main.js "$@"; }
once() { [ -e "work/$1.done" ] || { "${@:2}"; touch "work/$1.done"; }; }
to_onnx() { python export.py work/calculated "work/$1.onnx" "work/$1.pt"; }
