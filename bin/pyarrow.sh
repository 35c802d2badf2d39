# shellcheck shell=bash
# Sourced after env.sh: sets `python` to an interpreter that has pyarrow. That is installed once, in .tools/,
# unless BROADHEAD_PYTHON names an interpreter that already has it.

PYARROW=23.0.1
PREFIX=$ROOT/.tools/pyarrow-$PYARROW
LOG=$PREFIX.log

has_pyarrow() {
  "$1" -c "import sys, pyarrow.acero, pyarrow.parquet; sys.exit(pyarrow.__version__ != '$PYARROW')" 2>/dev/null
}

install_with_micromamba() {
  command -v micromamba >/dev/null || return 1
  rm -rf "$PREFIX"
  micromamba create --yes --prefix "$PREFIX" --override-channels --channel conda-forge "pyarrow=$PYARROW" &&
    has_pyarrow "$PREFIX/bin/python"
}

install_with_pip() {
  python3 -c 'import sys, ensurepip, venv; sys.exit(sys.version_info < (3, 10))' 2>/dev/null ||
    return 2
  rm -rf "$PREFIX"
  python3 -m venv "$PREFIX" &&
    "$PREFIX/bin/python" -m pip install --only-binary :all: "pyarrow==$PYARROW" &&
    has_pyarrow "$PREFIX/bin/python" || return 1
}

install_pyarrow() {
  local status=0
  echo "Installing pyarrow $PYARROW in $PREFIX" >&2
  mkdir -p "$ROOT/.tools"
  { install_with_micromamba || install_with_pip; } >"$LOG" 2>&1 || status=$?
  if ((status == 2)) && ! command -v micromamba >/dev/null; then
    die "pyarrow $PYARROW is needed. Install micromamba, or Python 3.10 or later with venv (on Debian, python3-venv)."
  elif ((status != 0)); then
    tail -n 5 "$LOG" >&2
    die "pyarrow $PYARROW could not be installed; see $LOG. Offline, set BROADHEAD_PYTHON to a Python that has it."
  fi
}

python=${BROADHEAD_PYTHON:-$PREFIX/bin/python}
if ! has_pyarrow "$python"; then
  [[ -z ${BROADHEAD_PYTHON:-} ]] || die "BROADHEAD_PYTHON is $python, which does not have pyarrow $PYARROW."
  install_pyarrow
fi
