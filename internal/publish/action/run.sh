#!/usr/bin/env bash
# The steps of action.yml, one a call. Inputs arrive as INPUT_* variables and leave as the
# elements of an array, so that no input is ever read as shell. It runs on bash 3.2, for macOS.
set -euo pipefail

home="$RUNNER_TEMP/sluice"
sluice="$home/bin/sluice"
export SLUICE_STATE_DIR="$home/store/state" SLUICE_CACHE_DIR="$home/store/cache"

input() { printenv "INPUT_$(tr 'a-z-' 'A-Z_' <<<"$1")" || true; }
event() { jq -r "$1 // empty" "$GITHUB_EVENT_PATH"; }
digest() { git hash-object --stdin; }
is_pull_request() { [[ -n $(event .pull_request.number) ]]; }

# annotate LEVEL TEXT
annotate() {
	local text=${2//'%'/%25}
	text=${text//$'\r'/%0D}
	echo "::$1 title=Sluice::${text//$'\n'/%0A}"
}

fail() {
	annotate error "$1" >&2
	exit 2
}

output() {
	[[ $2 != *[$'\r\n']* ]] || fail "The value of $1 has a line break; check the action's inputs."
	echo "$1=$2" >>"$GITHUB_OUTPUT"
}

is_on() {
	case $(input "$1" | tr '[:upper:]' '[:lower:]') in
	true) return 0 ;;
	false | '') return 1 ;;
	esac
	fail "The input $1 must be true or false."
}

# The next three add inputs to the array args, as flags of the same names.
add_values() {
	local name value
	for name; do
		value=$(input "$name")
		[[ -z $value ]] || args+=("--$name=$value")
	done
}

add_switches() {
	local name
	for name; do
		if is_on "$name"; then args+=("--$name"); fi
	done
}

# add_lines NAME PREFIX
add_lines() {
	local line
	while read -r line; do
		[[ -z $line ]] || args+=("$2$line")
	done < <(input "$1" | tr -d '\r' && echo)
}

# xargs splits at spaces and honours quotes, and expands nothing.
add_extra_args() {
	local word
	input extra-args | tr -d '\r' | xargs printf '%s\0' >"$home/words" || fail "The input extra-args has an unclosed quote."
	while IFS= read -r -d '' word; do
		[[ -z $word ]] || args+=("$word")
	done <"$home/words"
}

# fetch is git fetch with the token, which stays out of the process list and of every config file.
# The empty header drops one that actions/checkout left, since GitHub refuses two.
fetch() {
	local key="http.$GITHUB_SERVER_URL/.extraheader" credential
	credential=$(printf 'x-access-token:%s' "$(input github-token)" | base64 | tr -d '\n')
	GIT_TERMINAL_PROMPT=0 GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0=$key GIT_CONFIG_VALUE_0='' \
		GIT_CONFIG_KEY_1=$key GIT_CONFIG_VALUE_1="Authorization: basic $credential" \
		git fetch --quiet --no-tags --no-recurse-submodules "$@"
}

is_trusted_branch() {
	case $GITHUB_EVENT_NAME in
	schedule) return 0 ;; # it runs only on the default branch
	push | workflow_dispatch) [[ $GITHUB_REF == "refs/heads/$(event .repository.default_branch)" || ${GITHUB_REF_PROTECTED:-} == true ]] ;;
	*) return 1 ;;
	esac
}

# install_release VERSION succeeds if that is the tag of a release for this runner. A wrong checksum ends the job.
install_release() {
	local code=0
	[[ -n $ACTION_REPOSITORY && $1 =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]] || return 1
	sh "$GITHUB_ACTION_PATH/scripts/install.sh" --version "$1" --dir "$home/bin" --from "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases" || code=$?
	case $code in
	0) return 0 ;;
	3) annotate notice "No release of Sluice $1 could be had for this runner, so it is built from source." && return 1 ;;
	esac
	fail "The release $1 of Sluice could not be installed. The log above says why."
}

# find_source VERSION says what to build, and under which key to cache it.
find_source() {
	local source=$GITHUB_ACTION_PATH remote program
	if [[ -n $1 ]]; then
		git check-ref-format --allow-onelevel "$1" || fail "The input version must be a branch, a tag or a whole commit id."
		remote=${ACTION_REPOSITORY:+$GITHUB_SERVER_URL/$ACTION_REPOSITORY}
		source=$(mktemp -d "$home/source.XXXXXX")
		(cd "$source" && git init --quiet && fetch --depth=1 -- "${remote:-$GITHUB_ACTION_PATH}" "$1" && git checkout --quiet FETCH_HEAD) ||
			fail "Cannot fetch the version $1 of Sluice. Name a branch, a tag or a whole commit id that github-token can read."
	fi
	output source "$source"
	output go-version "$(awk '$1 == "go" { print $2 }' "$source/go.mod" | cut -d. -f1,2)"
	# An action's folder is no git checkout, so its content is all that identifies it.
	program=$(cd "$source" && find . -name .git -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 git hash-object --no-filters | digest)
	output program-key "sluice-program-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-}-$program"
}

prepare() {
	local version job
	[[ $GITHUB_EVENT_NAME != pull_request_target ]] ||
		fail "On pull_request_target, a job checks the base and not the change, or gives a fork your secrets. Use pull_request."
	mkdir -p "$home/bin" "$SLUICE_STATE_DIR" "$SLUICE_CACHE_DIR"
	echo "$home/bin" >>"$GITHUB_PATH"

	version=$(input version)
	if ! install_release "${version:-$ACTION_REF}"; then find_source "$version"; fi
	output bin "$home/bin"
	output store "$home/store"

	job=$({ echo "$GITHUB_JOB" && input paths && input triage && input shard && input category; } | digest)
	output store-prefix "sluice-store-$job-"
	output store-key "sluice-store-$job-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
	if is_on cache; then
		output restore true
		if is_trusted_branch; then output save true; fi
	fi
}

build() {
	cd "$SOURCE_FOLDER"
	# The job's own Go settings are for the job's own code.
	CGO_ENABLED=1 GOWORK=off GOFLAGS='' GOOS='' GOARCH='' go build -o "$sluice" ./cmd/sluice
}

# GitHub withholds secrets from these.
is_fork() {
	is_pull_request && [[ $(event .pull_request.head.repo.full_name) != "$GITHUB_REPOSITORY" || $GITHUB_ACTOR == 'dependabot[bot]' ]]
}

# find_base prints the commit that the change starts from, if there is a change, and fetches it into a shallow clone.
find_base() {
	local base parents depth=--unshallow
	base=$(event '.pull_request.base.sha // .merge_group.base_sha')
	[[ -n $base ]] || return 0
	# The event's base can be older than the one that GitHub merged the change into.
	read -r -a parents <<<"$(git cat-file commit HEAD | awk 'NF == 0 { exit } $1 == "parent" { printf "%s ", $2 }')"
	if [[ ${#parents[@]} == 2 && ${parents[1]} == "$(event .pull_request.head.sha)" ]]; then
		base=${parents[0]} depth=--depth=2
	fi
	if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
		fetch "$depth" origin "$(git rev-parse HEAD)" "$base" || true # Sluice says how to mend it
	fi
	echo "$base"
}

# Only the event that adds the label counts, since it alone ties the label to a commit.
# Someone with mere triage access can label, so GitHub is asked who the sender is.
label_accepts_policy() {
	local sender access
	[[ $(event .action) == labeled && $(event .label.name) == "$(input policy-label)" ]] || return 1
	sender=$(event .sender.login)
	access=$(printf 'Authorization: Bearer %s' "$(input github-token)" |
		curl --silent --fail --max-time 30 --retry 2 --header @- \
			"$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/collaborators/$(event '(.sender.login | @uri)')/permission" |
		jq -r '"\(.permission) \(.role_name)"') || access=unknown
	case $access in
	admin\ * | write\ maintain) return 0 ;;
	write\ *) [[ $sender == "$(event .pull_request.user.login)" ]] || return 0 ;;
	esac
	annotate warning "The label does not count: $sender's access is $access. It takes a maintainer, or someone with write access who is not the author."
	return 1
}

add_gate_flags() {
	local base accepted=''
	base=$(input diff)
	case $base in
	auto | '') base=$(find_base) ;;
	none) base='' ;;
	esac
	[[ -z $base ]] || args+=("--diff=$base")
	# A pull request has passed its own check before it enters a merge queue.
	if ! is_pull_request || label_accepts_policy; then accepted=true; fi
	if [[ -n $accepted && -z $base ]]; then
		args+=(--yes)
	elif [[ -n $accepted ]]; then
		args+=(--accept-policy-changes)
	fi
	add_values fail-on min-confidence baseline base-sarif policy shard stage artifact with triaged-sarif
	add_switches no-config allow-incomplete
	is_pull_request || add_switches record
	add_lines include --include=
	add_lines exclude --exclude=
}

add_model_flags() {
	local key
	if is_fork; then
		annotate notice "GitHub gives no secrets to a pull request from a fork or from Dependabot, so Sluice runs with no model."
		args+=(--no-model)
		return
	fi
	add_values provider model base-url profile depth focus context effort max-findings budget-usd minutes max-tokens
	add_switches no-hunt
	key=$(input api-key)
	[[ -z $key ]] || export SLUICE_AUTH_TOKEN=$key
}

scan() {
	local folder webhook code=0
	folder=$(input output)
	folder=${folder:-$(mktemp -d "$home/reports.XXXXXX")}
	webhook=$(input notify-webhook)
	[[ -z $webhook ]] || export SLUICE_NOTIFY_WEBHOOK=$webhook

	args=(scan "--output=$folder")
	add_values language notify-format
	if [[ -n $(input merge) ]]; then
		args[0]=merge
		add_extra_args
		args+=(-- "$(input merge)"/*/)
	else
		args+=(--ci)
		add_gate_flags
		add_model_flags
		add_extra_args
		args+=(--)
		add_lines paths ''
		if [[ -n $(input triage) ]]; then
			[[ -z $(input paths) ]] || fail "Give paths to scan or files to triage, not both."
			args[0]=triage
			add_lines triage ''
		fi
	fi

	# A flag that Sluice refuses leaves the folder as it was, and what was there must not be published.
	local summary="$folder/summary.json"
	rm -f -- "$summary"
	local program=(env -u INPUT_GITHUB_TOKEN -u INPUT_API_KEY -u INPUT_NOTIFY_WEBHOOK "$sluice")
	if [[ ${args[0]} == scan ]] && is_on db-update; then
		"${program[@]}" db update || fail "The advisories could not be downloaded."
	fi
	"${program[@]}" "${args[@]}" || code=$?
	# A copy in the cache would grow stale in the jobs that restore it.
	if is_on db-update; then rm -rf -- "$SLUICE_CACHE_DIR/advisories"; fi
	output exit-code "$code"
	[[ -f $summary ]] || return 0
	output summary-file "$summary"
	[[ $(jq -r .status <"$summary") != error ]] || return 0
	[[ ! -f $folder/findings.sarif ]] || output sarif-file "$folder/findings.sarif"
	[[ -n $(input shard) ]] || output run-id "$(jq -r .run_id <"$summary")"
	if is_pull_request; then output policy-waits "$(jq '.diff.policy_changes != null and .diff.accepted != true' <"$summary")"; fi
}

publish() {
	local code=0
	args=(publish)
	add_switches upload-sarif dismiss-alerts ledger-pr
	if is_pull_request; then add_switches comment; else add_switches create-issues; fi
	[[ ${#args[@]} -gt 1 ]] || return 0
	add_values category language
	GITHUB_TOKEN=$(input github-token) "$sluice" "${args[@]}" -- "$RUN_ID" || code=$?
	output exit-code "$code"
}

gate() {
	# A shard leaves the verdict to the job that merges, unless it has nothing to hand over.
	if [[ -n $(input shard) && -n $SARIF_FILE ]]; then return 0; fi
	if [[ $SCAN_EXIT != 0 && $POLICY_WAITS == true ]]; then
		annotate error "This pull request changes Sluice's policy, ledger or ignore comments. They count as they are in the base, so that a change cannot excuse itself. To accept them, a maintainer adds the label $(input policy-label). It holds for the current commit only: after a push or another label, remove it and add it again."
	fi
	case $SCAN_EXIT in
	0) ;;
	1) annotate error "A finding blocks. The job's summary has the evidence." ;;
	3) annotate error "This is not a pass: code went unchecked, or a finding needs a person. The job's summary says which." ;;
	*) annotate error "Sluice could not run. The log above says why." ;;
	esac
	[[ $SCAN_EXIT == 0 ]] || exit "${SCAN_EXIT:-2}"
	[[ ${PUBLISH_EXIT:-0} == 0 ]] || annotate error "The gate passed, but publishing did not finish. The log above says why."
	exit "${PUBLISH_EXIT:-0}"
}

case ${1:-} in
prepare) prepare ;;
build) build ;;
scan) scan ;;
publish) publish ;;
gate) gate ;;
*) fail "Name a step: prepare, build, scan, publish or gate." ;;
esac
