// The features: means over any items, and what sets one group apart from another.
// Scores are held by bin, a stretch of leaf order. In all but large inputs, a bin is one item.
import { lastAtMost, positionsIn, sizeOf, upTo } from "arrays";
import { data } from "data";
import { number, percent } from "format";
import { n, nameAt } from "tree";

const { starts, scores } = data.features ?? { starts: [] };
export const columns = data.features?.columns ?? [];
export const itemsPerBin = n / starts.length;

/** As in analysis/profiles.py: the effect that earns a mention, and the most that are mentioned. */
const [NOTABLE, MOST_NAMED] = [0.5, 4];

export function scoresAt(position) {
  const bin = lastAtMost(starts, position);
  return scores.subarray(bin * columns.length, (bin + 1) * columns.length);
}

export function meanScores(ranges) {
  const count = columns.length;
  const [sums, weights] = [new Float64Array(count), new Float64Array(count)];
  for (const [from, to] of ranges) {
    for (let bin = lastAtMost(starts, from); starts[bin] < to; bin++) {
      const weight = Math.min(to, starts[bin + 1] ?? n) - Math.max(from, starts[bin]);
      for (let column = 0; column < count; column++) {
        const score = scores[bin * count + column];
        if (Number.isNaN(score)) continue;
        sums[column] += weight * score;
        weights[column] += weight;
      }
    }
  }
  return sums.map((sum, column) => sum / weights[column]);
}

/** A score in the input's own units. */
export function spelt(column, score) {
  let value = column.mean + score * column.spread;
  if (Math.abs(value) < column.spread * 1e-5) value = 0;
  if (column.is_level && !Number.isNaN(value)) return percent(value);
  return number(column.is_log ? Math.expm1(value) : value, 3);
}

/** Each column's mean in a group and in `others` (all the rest, by default), widest gap first. */
export function contrasts(ranges, others) {
  const size = sizeOf(ranges);
  const mine = meanScores(ranges);
  // Scores sum to 0 over all items, so the rest's mean follows from the group's.
  const theirs = others ? meanScores(others) : mine.map((score) => (-score * size) / (n - size));
  return upTo(columns.length)
    .map((at) => ({
      column: columns[at],
      mine: mine[at],
      theirs: theirs[at],
      effect: mine[at] - theirs[at],
    }))
    .filter(({ effect }) => Number.isFinite(effect))
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
}

/** A line such as "high STR; low SCG". A matrix has no features, so its line lists members. */
export function describe(partition, cluster) {
  if (!columns.length)
    return (
      positionsIn(partition.rangesOf(cluster), 12).map(nameAt).join(", ") +
      (partition.sizes[cluster] > 12 ? ", …" : "")
    );
  if (partition.profile(cluster)) return partition.profile(cluster).description;
  if (partition.sizes[cluster] === n) return "all the items";
  const traits = contrasts(partition.rangesOf(cluster)).filter(
    ({ column, effect }) => !column.is_level || effect > 0,
  );
  const least = Math.max(NOTABLE, Math.abs(traits[0]?.effect ?? 0) / 3);
  const notable = traits.filter(({ effect }) => Math.abs(effect) >= least).slice(0, MOST_NAMED);
  const named = (wanted) => notable.filter(wanted).map(({ column }) => column.name);
  const high = named(({ column, effect }) => !column.is_level && effect > 0).join(", ");
  const low = named(({ effect }) => effect < 0).join(", ");
  const parts = [
    high && `high ${high}`,
    low && `low ${low}`,
    ...named(({ column }) => column.is_level),
  ];
  return parts.filter(Boolean).join("; ") || "no feature stands out";
}
