#!/bin/sh
# Starts the gsfn whose bin/ holds this file. It seldom forks, since every fork delays the command.
self=$0
[ ! -L "$self" ] || self=$(readlink -f -- "$self")
case $self in
  /*) ;;
  *) self=$PWD/$self ;;
esac
case $self in
  */bin/gsfn) home=${self%/bin/gsfn} ;;
  *) home=${self%/*}/.. ;;
esac
if [ ! -f "$home/lib/gsfn.jar" ]; then
  echo "Cannot start gsfn: there is no $home/lib/gsfn.jar. Link to bin/gsfn where it was unpacked; do not copy it." >&2
  exit 1
fi

# prepare.sh archives the classes. It notes the Java that it used, a UTF-8 locale, and any option for this processor.
java=java locale=C.UTF-8 processor='' archive=-Xshare:auto
[ ! -d /System/Library ] || locale=en_US.UTF-8
[ ! -r "$home/prepared" ] || { IFS= read -r java && read -r locale && read -r processor; } < "$home/prepared"
[ ! -r "$home/gsfn.jsa" ] || archive=-XX:SharedArchiveFile=$home/gsfn.jsa

if [ -n "${JAVA_HOME:-}" ]; then
  java=$JAVA_HOME/bin/java
elif [ ! -x "$java" ]; then
  java=java
fi
if ! command -v "$java" > /dev/null; then
  echo "Cannot start gsfn: there is no $java. Install a JDK, 17 or newer, or point JAVA_HOME at one." >&2
  exit 1
fi

# The optimising compiler only pays its way in commands that work through many events. With its usual inlining and
# loop passes it would still be compiling when a replay of a million events ends. The last line shortens the time
# that code spends in the slower tiers.
optimising='-XX:InlineSmallCode=800 -XX:FreqInlineSize=70 -XX:+UseCondCardMark
  -XX:LoopOptsCount=5 -XX:LoopUnrollLimit=0 -XX:-PartialPeelLoop -XX:-LoopUnswitching
  -XX:-UseLoopPredicate -XX:-UseProfiledLoopPredicate -XX:-RangeCheckElimination -XX:-OptoScheduling
  -XX:-OptoRegScheduling -XX:-BlockLayoutRotateLoops -XX:-UseSuperWord -XX:-OptimizeStringConcat -XX:-EliminateAutoBox
  -XX:Tier3InvocationThreshold=100 -XX:Tier3DelayOn=1000 -XX:C1MaxInlineSize=15 -XX:C1MaxInlineLevel=3 -XX:TypeProfileLevel=0'
quick=-XX:TieredStopAtLevel=1

# is_one_small_file ARGUMENT...: whether a run's arguments are a file under 64 KiB, and at most an output.
is_one_small_file() {
  { [ $# -eq 1 ] || { [ $# -eq 3 ] && [ "$2" = -o ]; }; } || return
  case $1 in /*) ;; *) set -- "$project/$1" ;; esac
  [ -f "$1" ] && [ -n "$(find -H "$1" -size -128 2> /dev/null)" ]
}

choose_compiler() {
  compiler=$quick project=.
  while [ $# -gt 0 ]; do
    case $1 in
      -C) [ $# -eq 1 ] || { shift && project=$1; } ;;
      -*) ;;
      run) shift && { is_one_small_file "$@" || compiler=$optimising; } && return ;;
      diff | serve | verify) compiler=$optimising && return ;;
      *) return ;;
    esac
    shift
  done
}
choose_compiler "$@"

# Whether the user has sized the heap, or a container has less than a gigabyte.
has_memory_limit() {
  case "${GSFN_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
    *-Xm[nsx]* | *HeapSize* | *RAM*) return ;;
  esac
  for file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
    [ -r "$file" ] && read -r bytes < "$file" && [ "$bytes" != max ] && [ ${#bytes} -lt 10 ] && return
  done
  return 1
}

# Java archives classes fully only from the class path. A command that seems to need the JavaScript engine or Kafka's
# client gets that module there, with a larger archive.
module='' heap='-Xms64m -Xmn32m'
for argument; do
  case $argument in
    # With less room for new objects, copying the fetched records takes a tenth of a run.
    kafka://*) module=kafka && { has_memory_limit || heap='-Xms128m -Xmn96m'; } ;;
    *.avro) module=kafka ;;
  esac
done
for script in "$project"/udfs/*.js; do
  # The engine is so much code that it gains from a second optimising thread, even on two cores.
  [ ! -f "$script" ] || module=scripts compiler="$compiler -XX:CICompilerCount=4"
  break
done
start=-jar classes=$home/lib/gsfn.jar main=
if [ -r "$home/$module/gsfn-$module.jar" ]; then
  start='--enable-native-access=ALL-UNNAMED -cp' classes=$classes:$home/$module/gsfn-$module.jar main=dev.gsfn.cli.Main
  # These runs take longer for each event, so a little more inlining pays.
  compiler="$compiler -XX:InlineSmallCode=600 -XX:FreqInlineSize=100"
  [ ! -r "$home/$module.jsa" ] || archive=-XX:SharedArchiveFile=$home/$module.jsa
fi

in=false out=false err=false
[ -t 0 ] && in=true
[ -t 1 ] && out=true
[ -t 2 ] && err=true

# Java decodes arguments and file names by the locale, and no option overrides that.
export LC_ALL="$locale"

# The parallel collector keeps each worker's objects apart, and uses the cores that there are.
# The heap starts small and may grow to most of the memory, or of a container's share, which huge events need.
# What outlives two collections is nearly always a cache, so it is not copied again.
# The -Xlog options keep the JVM's warnings, such as one about an archive from another JDK, off standard output.
# At the usual metaspace size, loading an interpreter or a compiler sets off several full collections.
# Without a stack trace, a failure in hot user code would lose its line.
# GraalVM and the Kotlin compiler use sun.misc.Unsafe, of which JDK 24 and later would warn.
set -f
# shellcheck disable=SC2086 # GSFN_JAVA_OPTS holds several words
exec "$java" -XX:+UseParallelGC $heap -XX:MaxTenuringThreshold=1 -XX:MaxRAMPercentage=70 -XX:+UseCompressedOops -XX:MetaspaceSize=192m \
  -XX:-UsePerfData -XX:-OmitStackTraceInFastThrow $compiler $processor \
  "$archive" -Xlog:disable -Xlog:all=warning:stderr '-Xlog:cds*=off:stderr' \
  -Dfile.encoding=UTF-8 -Duser.timezone=UTC -Duser.language=en -Duser.country=US \
  -Dsun.misc.unsafe.memory.access=allow -Djava.io.tmpdir="${TMPDIR:-/tmp}" \
  -Dgsfn.home="$home" -Dgsfn.terminal.in=$in -Dgsfn.terminal.out=$out -Dgsfn.terminal.err=$err \
  '-Dpicocli.converters.excludes=java.sql.*,java.time.*' -Dpicocli.disable.closures=true \
  ${GSFN_JAVA_OPTS:-} $start "$classes" $main "$@"
