# shellcheck shell=bash disable=SC2154
# The jobs of bench/dotnet.sh that ask whether a replay is exact. Their results do not depend on the machine's speed.

workload_of() {
    [[ -e mixed.dll ]] || compile_csharp mixed.dll "$source_dir"/bench/workloads/{mixed,Data,Fixed}.cs
    program=(dotnet --fx-version "$(dotnet_runtime "$1")" mixed.dll 1500)
}

add_large_source() {
    write_large_source large.cs
    program+=(-target:library large.cs)
}

# under INLAY-ARGUMENT...: runs `program`, and leaves all that it produces in the file `produced`.
under() {
    rm -f out.dll
    if (($#)); then
        inlay "$1" --quiet "${@:2}" -- "${program[@]}" >produced 2>>warnings
    else
        "${program[@]}" >produced
    fi
    [[ ! -e out.dll ]] || cat out.dll >>produced
}

# tally FILE FIRST SECOND: adds a comparison of two recordings to a file.
tally() {
    compare_recordings "$build_dir" "$2" "$3" >>"$1"
}

# share_of COLUMN: of the tallies in `replayed`, beside those in `plain`.
share_of() {
    awk -v column="$1" '{ all[FILENAME] += $1; same[FILENAME] += $column }
        END { printf "%.3f%% (%d of %d; plain %.1f%%)", 100 * same["replayed"] / all["replayed"], same["replayed"],
            all["replayed"], 100 * same["plain"] / all["plain"] }' replayed plain
}

print_fidelity() {
    echo "$1"
    row "  same tree" "$(share_of 2)" ">= $2"
    row "  same code size" "$(share_of 3)" ">= $3"
    rm replayed plain
}

# compare_runs ROUNDS [OPTION]: each round compares a recording with its replay, and with a second recording.
compare_runs() {
    local round
    under record "${@:2}" -o second.inlay
    for ((round = 0; round < $1; round++)); do
        mv second.inlay recorded.inlay
        under replay recorded.inlay --record replayed.inlay
        under record "${@:2}" -o second.inlay
        tally replayed recorded.inlay replayed.inlay
        tally plain recorded.inlay second.inlay
    done
}

job_fidelity() {
    local major
    compiler_of 10
    compare_runs 1 --repeatable
    print_fidelity "C# compiler, .NET 10, --repeatable" 99.99 99.8
    for major in 8 9 10; do
        compiler_of "$major"
        add_large_source
        compare_runs "${ROUNDS:-3}"
        print_fidelity "C# compiler, .NET $major, default mode" 99.95 99.7
        workload_of "$major"
        compare_runs "${ROUNDS:-3}"
        print_fidelity "JSON, LINQ and Regex, .NET $major, default mode" 99.95 99.7
    done
}

# compare_outputs TITLE [OPTION]
compare_outputs() {
    local runs=0 different=0 seed
    check() {
        runs=$((runs + 1))
        under "$@" && cmp produced expected || different=$((different + 1))
    }
    under
    mv produced expected
    echo '<InlineForest></InlineForest>' >empty.xml
    check record "${@:2}" -o recorded.inlay
    check replay recorded.inlay
    check replay empty.xml "${@:2}"
    for ((seed = 1; seed <= ${SEEDS:-20}; seed++)); do
        "$build_dir/tests/dotnet/scripts" random "$seed" recorded.inlay random.inlay
        check replay random.inlay
    done
    row "  $1" "$different of $runs" "== 0"
}

job_output() {
    local major
    echo "Runs whose output differs"
    compiler_of 10
    compare_outputs "C# compiler, --repeatable" --repeatable
    add_large_source
    compare_outputs "C# compiler, default mode"
    for major in 8 9 10; do
        workload_of "$major"
        compare_outputs "JSON, LINQ and Regex, .NET $major"
    done
}

# serve INLAY-ARGUMENT...: puts the service under load on loopback, and takes a snapshot before it ends.
serve() {
    local address server
    coproc exec inlay "$1" --quiet "${@:2}" -- "$service_root/dotnet" service.dll
    server=$COPROC_PID
    read -r address <&"${COPROC[0]}"
    wrk --threads 1 --connections 8 --duration 15s "$address/orders/2" >load
    curl --silent --fail --noproxy '*' "$address/orders/2" >>answers && echo >>answers
    inlay snapshot --quiet "$server" -o snapshot.inlay
    kill -TERM "$server"
    wait "$server"
    awk '/requests in/ { all = $1 } /Non-2xx/ { bad = $NF } END { print all, bad + 0 }' load >>requests
}

job_service() {
    local library
    need_packages wrk curl
    service_root=$(conda_dotnet dotnet-aspnetcore=10)
    for library in "$service_root"/shared/*/*/{System,Microsoft}.*.dll; do
        printf -- '-r:"%s"\n' "$library"
    done >service.rsp
    dotnet "$dotnet_csc" -nologo -noconfig -optimize+ -out:service.dll @service.rsp \
        "$source_dir"/bench/workloads/{Service,Data}.cs
    echo '{"runtimeOptions": {"framework": {"name": "Microsoft.AspNetCore.App", "version": "10.0.0"}}}' \
        >service.runtimeconfig.json
    serve record -o second.inlay
    serve record -o final.inlay
    mv snapshot.inlay recorded.inlay
    serve replay recorded.inlay --record replayed.inlay
    tally replayed recorded.inlay replayed.inlay
    tally plain recorded.inlay second.inlay
    print_fidelity "ASP.NET Core service, .NET 10, replay of a snapshot" 99.95 99.7
    row "  failed requests" "$(awk '{ all += $1; bad += $2 } END { print bad, "of", all }' requests)" "== 0"
    row "  different answers" "$(sort -u answers | wc -l)" "== 1"
}
