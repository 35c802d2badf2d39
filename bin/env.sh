# shellcheck shell=bash
# Sourced by the other scripts: sets ROOT and JAVA_HOME, and defines `die` and `maven`.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

die() {
  echo "error: $*" >&2
  exit 1
}

is_jdk_25() {
  local major
  [[ -x $1/bin/javac && -f $1/release ]] || return 1
  major=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release")
  ((${major:-0} >= 25))
}

find_jdk_25() {
  local home on_path
  on_path=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p') || true
  for home in "${JAVA_HOME:-}" "$on_path" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/*; do
    if is_jdk_25 "$home"; then
      echo "$home"
      return
    fi
  done
  return 1
}

JAVA_HOME=$(find_jdk_25) || die "JDK 25 or later was not found. Install it, or point JAVA_HOME at it."
export JAVA_HOME
command -v mvn >/dev/null || die "Maven was not found. Install Maven 3.8 or later."

maven() {
  # Maven 3.8's own libraries trip JDK 25's warnings about Unsafe and native access.
  MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" \
    mvn --batch-mode --no-transfer-progress --file "$ROOT/pom.xml" "$@"
}
