// Starts the page. Each module below draws one part, and redraws it when `state` changes.
import { data } from "data";
import "toolbar";
import "download";
import "dendrogram";
import "cutline";
import "leaves";
import "heatmap";
import "legends";
import "zoom";
import "clusters";
import "inspector";
import "search";
import "projection";
import "silhouettes";

if (data.features) await import("parallel");
if (data.curves.k.length) await import("curves");
if (data.steps) await import("player");
document.body.dataset.ready = "true";
