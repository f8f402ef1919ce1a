# shellcheck shell=bash
# ONLY chooses rows by a pattern for "AXIS COMMAND", such as '^layers ' or 'mapcost'.
python3 -B "$BENCH/growth.py" "${ONLY:-}" || touch missed
