#!/bin/bash
# A sweep under Slurm itself, on three nodes. The daemons live in namespaces of their own, whose only
# network is a loopback, and end with the test. One task is requeued, one killed, and one runs out of time.
if [ -z "${IN_CLUSTER-}" ]; then
    type munged slurmctld slurmd sbatch ip &>/dev/null ||
        { echo "SKIP: needs slurm-wlm, munge and iproute2" && exit 77; }
    isolate=(unshare --net --uts --pid --mount-proc --kill-child)
    "${isolate[@]}" true || { echo "SKIP: needs root, to make namespaces" && exit 77; }
    IN_CLUSTER=1 exec "${isolate[@]}" bash "$0"
fi
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, getaddrinfo finds no IPv4
chmod 755 .
mkdir state bin
head -c 128 /dev/urandom >munge.key
chmod 600 munge.key
export SLURM_CONF=$PWD/slurm.conf
cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket,cred_expire=10
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/state/%n
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/%n.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=node[1-3] NodeHostname=localhost NodeAddr=127.0.0.1 Port=[7001-7003] CPUs=1
PartitionName=all Nodes=ALL Default=YES
END

# await SECONDS COMMAND...
await() {
    local end=$((SECONDS + $1))
    shift
    until "$@"; do
        [ $SECONDS -lt $end ] || fail "timed out: $* $(tail -n 8 ./*.log run/*.log 2>&1)"
        sleep 0.5
    done
}
nodes_are_idle() { [ "$(sinfo -h -t idle -o %D)" = 3 ]; }

munged --foreground --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" \
    --pid-file="$PWD/munge.pid" --seed-file="$PWD/munge.seed" 2>munge.log &
await 20 test -S munge.socket
slurmctld -D 2>/dev/null &
for node in node{1..3}; do slurmd -D -N "$node" 2>/dev/null & done
await 40 nodes_are_idle

# The first tries of shards 1 to 3 freeze once they have saved a row, as if their fits were long.
cat >bin/linclass <<END
#!/bin/bash
k=\${SLURM_ARRAY_TASK_ID:-9}
[ \$k -le 3 ] && mkdir tried\$k 2>/dev/null || exec "$LINCLASS" "\$@"
"$LINCLASS" "\$@" &
until [ -s run/part\$k.csv ]; do sleep 0.01; done
kill -STOP \$!
cp run/part\$k.csv tried\$k/begun.csv
echo "\$SLURM_ARRAY_JOB_ID" >array
echo "\$SLURMD_NODENAME" >tried\$k/node
wait
END
# Only a federation, which needs a database, makes sbatch name its cluster.
cat >bin/sbatch <<END
#!/bin/bash
id=\$("$(type -P sbatch)" "\$@") && echo "\$id;test"
END
chmod +x bin/*

linclass generate gaussian --rows 20000 --dims 10 -o 'my data.csv'
sweep=(logistic 'my data.csv' --grid C=1e-5:1:log16 --grid 'penalty=l2,l1' --metric 'auc,f1' --json)
PATH=$PWD/bin:$PATH expect 0 "$SOURCE_DIR/src/cli/linclass-sbatch" 4 run --time=1 -- "${sweep[@]}" \
    --plot=curve.svg --refit model.json --splits splits.csv --predictions rows.csv
for k in 1 2 3; do await 50 test -s tried$k/node; done
[ "$(sort -u tried?/node | wc -l)" = 3 ] || fail "the tasks share a node"
scontrol requeue "$(cat array)_1"
scancel --full --signal=KILL "$(cat array)_2"

linclass sweep "${sweep[@]}" --splits single-splits.csv --predictions single-rows.csv >single.json
await 300 test -s run/report.txt
holds "[., $(cat single.json)] | map(del(.. | .seconds?, .provenance?)) | .[0] == .[1]" run/report.txt
cmp splits.csv single-splits.csv
cmp rows.csv single-rows.csv
contains curve.svg '</svg>'
holds ".C == $(jq .best.C single.json)" model.json
contains run/part1.log 'DUE TO JOB REQUEUE'
contains run/part3.log 'DUE TO TIME LIMIT'
for k in 1 2 3; do # a finished row is kept, with its seconds
    [ "$(wc -l <tried$k/begun.csv)" -lt "$(wc -l <run/part$k.csv)" ] || fail "shard $k was not cut short"
    contains run/part$k.csv "$(tail -1 tried$k/begun.csv)"
done

# A sweep that cannot work is not submitted for ever.
expect 0 "$SOURCE_DIR/src/cli/linclass-sbatch" 2 wrong -- logistic absent.csv
await 100 grep -qs absent.csv wrong/report.txt
