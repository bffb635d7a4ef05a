#!/usr/bin/env bash
# Makes the gsfn beside it start faster, by archiving the classes that commands load.
# The archive names its jars and its JDK, so run this again after moving the folder or changing the JDK.
set -euo pipefail
home=$(CDPATH='' cd -P "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*" && exit 1; }

# Prints the classes that the last program loaded, but for those of user code, which have a source. It leaves out the
# ids, which have meaning only within one list.
loaded() { sed -e '/ source: /d' -e 's/ id: [0-9]*$//' "$scratch/loaded"; }

# Runs a command and notes the classes that it loads.
train() {
  (cd "$scratch" && GSFN_JAVA_OPTS=-XX:DumpLoadedClassList=loaded "$home/bin/gsfn" "$@") > "$scratch/log" 2>&1 < /dev/null ||
    { cat "$scratch/log" >&2 && fail "gsfn does not work here: \`gsfn $*\` failed, as shown above."; }
  loaded >> "$scratch/classes"
}

# archive FILE CLASS_PATH [LIST]: archives all the classes that have been noted so far, and those in the list.
archive() {
  awk '!seen[$0]++' "$scratch/classes" "${@:3}" > "$scratch/classlist"
  LC_ALL=$locale "$java" -Xshare:dump -XX:SharedClassListFile="$scratch/classlist" \
    -XX:SharedArchiveFile="$home/$1" -cp "$2" > "$scratch/log" 2>&1 ||
    say "This JDK cannot archive classes, so gsfn will start more slowly."
}

[ -w "$home" ] || fail "Cannot prepare $home: it is not yours to write in. Run this as its owner."
java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || fail "gsfn needs a JDK, 17 or newer. Install one, or point JAVA_HOME at one."
locale=$(locale -a 2> /dev/null | grep -iE '^(C|en_US)\.utf-?8$' | sort | head -n 1 | grep . || echo C.UTF-8)
# Only Java for Arm has this option, and it turns it on only for the processors that it knows.
processor=-XX:+UseSIMDForMemoryOps
"$java" "$processor" -version > /dev/null 2>&1 || processor=
printf '%s\n' "$java" "$locale" "$processor" > "$home/prepared"
rm -f "$home"/*.jsa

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
# The sample's events have no schemas, which Debezium writes by default.
cat > "$scratch/schemas.json" << 'EVENT'
{"schema": {"type": "struct", "fields": [{"type": "struct", "field": "after", "fields": [
  {"type": "int64", "field": "id"}, {"type": "string", "field": "name"}, {"type": "string", "field": "email"},
  {"type": "int32", "name": "io.debezium.time.Date", "field": "born"}, {"type": "string", "field": "bio"},
  {"type": "bytes", "name": "org.apache.kafka.connect.data.Decimal", "parameters": {"scale": "2"}, "field": "credit"}]}]},
 "payload": {"before": null, "after": {"id": 1, "name": "Ann", "email": "ann@example.com", "born": 1, "bio": "", "credit": "AQA="},
  "source": {"connector": "postgresql", "db": "shop", "schema": "public", "table": "customers"}, "op": "c"}}
EVENT
train -C shop run ../schemas.json -o replayed
train __complete -- -C shop bind customers ''
archive gsfn.jsa "$home/lib/gsfn.jar"
if [ -f "$home/kafka/gsfn-kafka.jar" ]; then
  with_kafka=$home/lib/gsfn.jar:$home/kafka/gsfn-kafka.jar
  (cd "$scratch" && LC_ALL=$locale "$java" -XX:DumpLoadedClassList=loaded -cp "$with_kafka" \
    dev.gsfn.kafka.ClassPreloader "$home"/kafka/*.jar) > "$scratch/log" 2>&1 ||
    { cat "$scratch/log" >&2 && fail "gsfn cannot load its Kafka module, as shown above."; }
  archive kafka.jsa "$with_kafka" <(loaded)
fi
if [ -f "$home/scripts/gsfn-scripts.jar" ]; then
  train init script --sample udf-javascript
  train -C script run tests/accounts.input.jsonl
  # The engine has classes for each kind of expression, so this script uses the common ones.
  mkdir -p "$scratch/script/functions"
  echo 'package com.molo17.gluesync.collections; public class Text { @com.molo17.gluesync.commons.function.GsFunction
    public static String same(String text) { return text; } }' > "$scratch/script/functions/Text.java"
  cat > "$scratch/script/udfs/accounts.js" << 'SCRIPT'
function onInsert(row) {
    const text = functions.same(String(row.iban ?? '')), parts = text.trim().toLowerCase().replace(/\s+/g, '-').split('-');
    for (const part of parts.filter((each) => each.length > 0 && !each.startsWith('x'))) {
        row.iban = `${part[0]}${part.slice(part.indexOf('0'))}`;
    }
    if (row.balance !== null && functions.same(null) === null) {
        row.balance = Math.max(0, Math.round((row.balance - row.id) * 100) / 100);
    }
    row.note = JSON.stringify({day: new Date(0).toISOString(), names: Object.keys(row)});
    return row;
}
function onUpdate(oldValues, newValues) { return onInsert(newValues); }
function onDelete(values) { return values; }
SCRIPT
  train -C script publish --install
  train -C script run tests/accounts.input.jsonl -o replayed
  archive scripts.jsa "$home/lib/gsfn.jar:$home/scripts/gsfn-scripts.jar"
fi
if LC_ALL=C grep -q '[^[:alnum:]/._@+-]' <<< "$home"; then
  say "Some JDKs archive no classes from a path with spaces or other such characters. From a plain path gsfn starts faster."
fi
