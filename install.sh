#!/usr/bin/env bash
# Builds gsfn and installs it as PREFIX/bin/gsfn, with its jars in PREFIX/lib/gsfn.
set -euo pipefail

usage='Usage: ./install.sh [--prefix DIR] [--minimal] [--demo]
  --prefix DIR  Install DIR/bin/gsfn. Default: ~/.local
  --minimal     Leave out Kotlin, JavaScript and Python UDFs, and their 290 MB of jars
  --demo        Then publish and replay the shop sample in a temporary folder'

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*" && exit 1; }

read_arguments() {
  prefix=${HOME:-}/.local
  demo=false
  projects=core,cli,scripts
  while [ $# -gt 0 ]; do
    case $1 in
      --prefix) prefix=${2:-} && shift ;;
      --prefix=*) prefix=${1#*=} ;;
      --demo) demo=true ;;
      --minimal) projects=core,cli ;;
      -h | --help) echo "$usage" && exit ;;
      *) say "$usage" && exit 2 ;;
    esac
    [ -n "$prefix" ] || { say "$usage" && exit 2; }
    shift
  done
  case $prefix in
    \~/*) prefix=$HOME/${prefix#*/} ;;
    /*) ;;
    *) prefix=$PWD/$prefix ;;
  esac
  case $prefix in
    *:*) fail "Cannot install in $prefix: Java and PATH both read a colon as a separator. Choose another --prefix." ;;
  esac
}

find_tools() {
  local how="\`sudo apt install default-jdk-headless\` or \`brew install openjdk\`" modules
  java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || fail "gsfn needs a JDK, 17 or newer: $how."
  modules=$("$java" --list-modules 2> /dev/null) || true
  if ! [[ $modules =~ jdk\.compiler@([0-9]+) ]] || [ "${BASH_REMATCH[1]}" -lt 17 ]; then
    fail "gsfn needs a JDK, 17 or newer, and $java is not one: $how."
  fi
  command -v mvn > /dev/null || fail "Building gsfn needs Maven: \`sudo apt install maven\` or \`brew install maven\`."
}

utf8_locale() {
  locale -a 2> /dev/null | grep -iE '^(C|en_US)\.utf-?8$' | sort | head -n 1 | grep . || echo C.UTF-8
}

build() {
  say "Building gsfn..."
  rm -rf "$checkout/cli/target/lib" "$checkout/scripts/target/lib"
  (cd "$checkout" && mvn --batch-mode --quiet -Dquick -Dmaven.test.skip -Pdistribution --projects "$projects" package) > "$scratch/log" 2>&1 ||
    { cat "$scratch/log" >&2 && fail "Cannot build gsfn: Maven failed, as shown above."; }
}

quoted() {
  local quote="'\\''"
  printf "'%s'" "${1//\'/$quote}"
}

copy_files() {
  rm -rf "$home.new" "$home.old"
  mkdir -p "$home.new/lib"
  cp "$checkout"/cli/target/lib/*.jar "$checkout/cli/target/gsfn.jar" "$home.new/lib/"
  # Off the class path, so that they cost nothing until a project uses them.
  if [[ $projects == *scripts* ]]; then
    mkdir "$home.new/scripts"
    cp "$checkout"/scripts/target/lib/*.jar "$checkout/scripts/target/gsfn-scripts.jar" "$home.new/scripts/"
  fi
  # Renamed rather than overwritten, so that a gsfn that is running keeps the files it has open.
  [ ! -e "$home" ] || mv "$home" "$home.old"
  mv "$home.new" "$home"
  rm -rf "$home.old"

  local line
  while IFS= read -r line; do
    case $line in
      home=) line+=$(quoted "$home") ;;
      java=) line+=$(quoted "$java") ;;
      locale=) line+=$(quoted "$locale") ;;
    esac
    printf '%s\n' "$line"
  done < "$checkout/cli/src/main/sh/launcher.sh" > "$gsfn.new"
  chmod 755 "$gsfn.new"
  mv "$gsfn.new" "$gsfn"
}

# Runs a command and notes the classes that it loads.
train() {
  (cd "$scratch" && GSFN_JAVA_OPTS=-XX:DumpLoadedClassList=loaded "$gsfn" "$@") > "$scratch/log" 2>&1 < /dev/null ||
    { cat "$scratch/log" >&2 && fail "gsfn is installed but does not work: \`gsfn $*\` failed, as shown above."; }
  # A line with a source is a class of user code. An id only has meaning within one list.
  sed -e '/ source: /d' -e 's/ id: [0-9]*$//' "$scratch/loaded" >> "$scratch/classes"
}

# An archive of the classes that commands load halves their start. It names its jars, so it is made in place.
archive_classes() {
  say "Preparing a fast start..."
  train init shop --sample shop
  train -C shop publish --install
  train -C shop versions
  train -C shop versions --json
  train -C shop status
  train -C shop try mask_email ann@example.com
  train -C shop try compose_timestamp 2026-09-05 10:15:00 Europe/Rome
  train -C shop run events -o replayed
  train -C shop run events --to plain
  awk '!seen[$0]++' "$scratch/classes" > "$scratch/classlist"
  LC_ALL=$locale "$java" -Xshare:dump -XX:SharedClassListFile="$scratch/classlist" \
    -XX:SharedArchiveFile="$home/gsfn.jsa" -cp "$home/lib/gsfn.jar" > "$scratch/log" 2>&1 ||
    say "This JDK cannot archive classes, so gsfn will start more slowly."
  if LC_ALL=C grep -q '[^[:alnum:]/._@+-]' <<< "$home"; then
    say "Some JDKs archive no classes from a path with spaces or other such characters. A plain --prefix starts faster."
  fi
}

show() {
  printf '\n$ gsfn %s\n' "$*"
  "$gsfn" "$@"
}

run_demo() {
  mkdir "$scratch/demo"
  cd "$scratch/demo"
  "$gsfn" init shop --sample shop 2> /dev/null
  show -C shop publish --install
  show -C shop run events --to plain -o ../after.jsonl
  # Outside a project, run only decodes.
  "$gsfn" run shop/events --to plain -o before.jsonl 2> /dev/null
  printf '\nThe first changes, as Debezium captured them and after the rules in shop/entities:\n'
  local line
  for line in 1 2 3; do
    printf '\n  in   %s\n  out  %s\n' "$(sed -n "${line}p" before.jsonl)" "$(sed -n "${line}p" after.jsonl)"
  done
  printf '\nFor a copy of your own: gsfn init shop --sample shop\n\n'
}

read_arguments "$@"
find_tools
checkout=$(cd "$(dirname "$0")" && pwd)
locale=$(utf8_locale)
home=$prefix/lib/gsfn
gsfn=$prefix/bin/gsfn
mkdir -p "$prefix/bin" "$prefix/lib" || fail "Cannot install in $prefix. Choose another --prefix."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build
copy_files
archive_classes
if $demo; then
  run_demo
fi
say "Installed $gsfn"
case :$PATH: in
  *:"$prefix/bin":*) ;;
  *) say "To put it on your PATH: export PATH=$(quoted "$prefix/bin"):\$PATH" ;;
esac
