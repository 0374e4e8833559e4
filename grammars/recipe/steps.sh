# What every model's script starts with. The script is given DATA and WORK, and sets $here (to grammars/) and $output.
data=$(realpath "${1:?give the folder that holds the training data}")
output=$(realpath "${OUTPUT:-$output}")
english_words=${ENGLISH_WORDS:-/usr/share/dict/american-english}
[ -f "$english_words" ] || { echo "$english_words is missing: install Debian's wamerican" >&2; exit 1; }
[ -n "${PARIRALA:-}" ] || cargo build --release --manifest-path "$here/../Cargo.toml"
PARIRALA=$(realpath "${PARIRALA:-$here/../target/release/parirala}")
export PARIRALA
mkdir -p "${2:?give a folder to work in}"
cd "$2"

# step RESULT COMMAND...
step() {
    result=$1
    shift
    [ -e "$result" ] || "$@" || { rm -f "$result"; exit 1; }
}

recipe() {
    script=$1
    shift
    python3 "$here/recipe/$script.py" "$@"
}

# Names would pass for English words, and possessives only cost bytes.
grep -v "[[:upper:]']" "$english_words" > wamerican.txt
