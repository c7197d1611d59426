#!/bin/sh
# Installs a release of Sluice on Linux or macOS, once its checksum is right.
# It exits with 3 if no release could be had for this system, and with 1 on any other failure.
set -eu

usage='usage: install.sh [--version TAG] [--dir FOLDER] [--from RELEASES_URL]'

fail() {
	printf 'install.sh: %s\n' "$2" >&2
	exit "$1"
}

download() {
	curl --fail --silent --show-error --location --proto "=$protocols" --proto-redir "=$protocols" \
		--connect-timeout 30 --retry 2 --output "$work/$1" -- "$address/$1" ||
		fail 3 "cannot download $address/$1; check the version, or build from source"
}

sha256() {
	if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# All the work is in a function, so that a download of this script that is cut short does nothing.
main() {
	version=latest folder=${HOME:+$HOME/.local/bin} releases=https://github.com/sluice/sluice/releases
	while [ $# -gt 0 ]; do
		case $1 in
		-h | --help) echo "$usage" && return ;;
		--version) version=${2-} ;;
		--dir) folder=${2-} ;;
		--from) releases=${2-} ;;
		*) fail 1 "unknown option $1; $usage" ;;
		esac
		[ -n "${2-}" ] || fail 1 "$1 needs a value; $usage"
		shift 2
	done
	[ -n "$folder" ] || fail 1 "there is no home folder; name another with --dir"

	# The checksums come from the same place as the archive, so the connection must be a safe one.
	case $releases in
	https://*) protocols=https ;;
	http://*@*) fail 1 "--from must be an https address" ;;
	http://127.0.0.1[:/]* | http://localhost[:/]*) protocols=http,https ;;
	*) fail 1 "--from must be an https address" ;;
	esac
	case $version in
	latest) address=${releases%/}/latest/download ;;
	*) address=${releases%/}/download/v${version#v} ;;
	esac
	platform="$(uname -s) $(uname -m)"
	case $platform in
	'Linux x86_64') archive=sluice-linux-amd64.tar.gz ;;
	'Linux aarch64' | 'Linux arm64') archive=sluice-linux-arm64.tar.gz ;;
	'Darwin x86_64') archive=sluice-darwin-amd64.tar.gz ;;
	'Darwin arm64') archive=sluice-darwin-arm64.tar.gz ;;
	*) fail 3 "there is no release for $platform; on Windows use install.ps1, and elsewhere build from source" ;;
	esac
	command -v curl >/dev/null || fail 1 "it needs curl; install that first"

	# Beside the program, so that the last step is a rename, which is safe while an older Sluice runs.
	{ mkdir -p -- "$folder" && folder=$(CDPATH='' cd -- "$folder" && pwd) && work=$(mktemp -d "$folder/.sluice.XXXXXX"); } ||
		fail 1 "cannot write to that folder; name another with --dir"
	trap 'rm -rf "$work"' EXIT
	trap 'exit 1' HUP INT TERM
	[ ! -d "$folder/sluice" ] || fail 1 "$folder/sluice is a folder; name another place with --dir"

	download SHA256SUMS
	download "$archive"
	expected=$(tr -d '\r' <"$work/SHA256SUMS" | awk -v name="$archive" '$2 == name { print $1 }')
	if [ -z "$expected" ] || [ "$(sha256 <"$work/$archive")" != "$expected" ]; then
		fail 1 "$archive does not match its checksum in SHA256SUMS, so nothing was installed; try again, and report it if it lasts"
	fi
	tar -xzof "$work/$archive" -C "$work" sluice || fail 1 "cannot unpack $archive; check that $folder has room"
	installed=$("$work/sluice" --version) || fail 1 "the program does not run from $folder; name another with --dir"
	mv -f "$work/sluice" "$folder/sluice"

	echo "Installed $installed in $folder"
	case :$PATH: in
	*:"$folder":*) ;;
	*) echo "That folder is not on your PATH. Add it in your shell's profile." ;;
	esac
}

main "$@"
