#!/bin/sh
# Starts sluice for a hook. Without the program it stays out of the way: one hint when a session starts, and silence after.
if command -v sluice >/dev/null 2>&1; then
	[ "$1" = --hint ] || exec sluice "$@"
elif [ "$1" = --hint ]; then
	echo '{"systemMessage":"The Sluice plugin needs the sluice program on PATH. Until then its guard and its tools are off. To install it, see https://github.com/sluice/sluice/blob/main/docs/install.md"}'
else
	cat >/dev/null
fi
exit 0
