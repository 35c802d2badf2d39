# shellcheck shell=bash
# Sourced after env.sh: defines `launch [JVM FLAG]... CLASS [ARGUMENT]...`, which builds the project and runs a class.

launch() {
  local target=$ROOT/examples/target log
  echo "Building..."
  log=$(maven --quiet --projects examples --also-make compile 2>&1) || die "the build failed:"$'\n'"$log"
  grep --only-matching 'The GPU library.*' <<<"$log" || true

  # The JVM announces an incubator module on every start, and has no switch for that one line.
  {
    "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED --add-modules jdk.incubator.vector \
      -Dstdout.encoding=UTF-8 -cp "$target/classes:$(<"$target/class-path.txt")" "$@" 2>&1 >&3 |
      sed '/^WARNING: Using incubator modules/d' >&2
  } 3>&1
}
