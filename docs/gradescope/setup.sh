#!/bin/sh
# Gradescope runs this once. It fails now, and not on a student, if the command cannot run there.
set -eu
gridstep="${AUTOGRADER:-/autograder}/source/gridstep"
chmod +x "$gridstep"
"$gridstep" check --help > /dev/null
