// The figures of a race, as JSON lines or as a table.

export interface Result {
  workload: string;
  name: string;
  setup: string;
  /** Milliseconds. The worst step leaves out the first. */
  mean: number;
  worst: number;
  leaks: number;
  height: number;
}

/** Each peer's result beside carom's. The ratio is the peer's mean over ours. */
export function rows(results: Result[]) {
  return results.flatMap(({ workload, name, ...peer }) => {
    const own = results.find((it) => it.workload === workload && it.name === "carom")!;
    const figures = (["mean", "worst", "leaks", "height"] as const).flatMap((key) => [
      [`carom_${key}`, own[key]],
      [`peer_${key}`, peer[key]],
    ]);
    const row = { workload, peer: name, setup: peer.setup, ratio: peer.mean / own.mean };
    return name === "carom" ? [] : [{ ...row, ...(Object.fromEntries(figures) as object) }];
  });
}

export function table(results: Result[]): string {
  const ratios = rows(results);
  const peers = [...new Set(ratios.map(({ peer }) => peer))];
  const shown = (ratio: number) => (ratio < 1 ? `**${ratio.toFixed(2)}**` : ratio.toFixed(2));
  const lost = ({ leaks }: Result) => (leaks ? ` (${leaks} lost)` : "");
  const lines = results
    .filter(({ name }) => name === "carom")
    .map((own) => {
      const others = results.filter(
        ({ workload, name }) => workload === own.workload && name !== "carom",
      );
      const cells = others.map((peer) => shown(peer.mean / own.mean) + lost(peer));
      const worst = `${own.worst.toFixed(1)} / ${Math.min(...others.map((peer) => peer.worst)).toFixed(1)}`;
      return [`\`${own.workload}\``, own.mean.toFixed(2) + lost(own), ...cells, worst];
    });
  const means = peers.map((name) => {
    const logs = ratios.filter(({ peer }) => peer === name).map(({ ratio }) => Math.log(ratio));
    return shown(Math.exp(logs.reduce((sum, own) => sum + own) / logs.length));
  });
  const head = ["Race", "carom, ms", ...peers, "Worst step, ms: carom / best peer"];
  const all = [head, head.map(() => "---"), ...lines, ["Geometric mean", "", ...means, ""]];
  return all.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
