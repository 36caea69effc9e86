# shellcheck shell=bash
# The arguments of the benchmark scripts. Sourced by each, which defines `usage`.

# check_jobs 'KNOWN|KNOWN...' JOB...: ends with the usage if that is asked for, or if a job is not known.
check_jobs() {
    local job
    for job in "${@:2}"; do
        [[ $job != -h && $job != --help ]] || { usage && exit 0; }
        [[ $job =~ ^($1)$ ]] || { usage >&2 && exit 2; }
    done
}
