"""The word network as a self-contained page, drawn by the vis-network script that pyvis ships."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from topiclab.models.network.build import WordNetwork
from topiclab.report.html import bundled, render
from topiclab.report.network.documents import Excerpt
from topiclab.report.network.sentences import community_labels
from topiclab.report.style import topic_colour
from topiclab.translations import t

_LINKS_A_WORD = 24


def network_html(network: WordNetwork, excerpts: Sequence[Sequence[Excerpt]] = ()) -> str:
    """excerpts: for each node, if the page is to quote documents. A file to share holds none."""
    say = {
        "title": t("Word network"),
        "community": t("Community"),
        "all": t("All communities"),
        "find": t("Find a word"),
        "missing": t("That word is not in the network."),
        "overview": t("Overview"),
        "zoom_in": t("Zoom in"),
        "zoom_out": t("Zoom out"),
        "neighbours": t("Neighbours"),
        "documents": t("Documents"),
        # The script fills in the [fields].
        "shown": t("The [shown] most typical of [all] words. Click a word or a community."),
        "largest": t("[shown] of [all] words, from the [communities] largest communities."),
        "near": t("The [shown] closest of [all] neighbours."),
        "facts": t("Community [community]. In [documents] documents, with [degree] links."),
    }
    links = _strongest(network.edges)
    data = {
        "words": network.nodes[["word", "community", "documents", "degree"]].to_numpy().tolist(),
        "links": list(zip(*(links[c].round(2).tolist() for c in links.columns), strict=True)),
        "communities": [
            {"label": label, "colour": topic_colour(index)}
            for index, label in enumerate(community_labels(network))
        ],
        "excerpts": excerpts,
    }
    script = bundled("pyvis", "lib/vis-9.1.2/vis-network.min.js")
    return render("network.html", data=data, say=say, vis=script.split("//# sourceMappingURL")[0])


def _strongest(edges: pd.DataFrame) -> pd.DataFrame:
    """Each word's closest links and its commonest ones, the closest first."""
    ends = pd.concat([edges.assign(word=edges[end]) for end in ("source", "target")])
    kept = [
        ends.sort_values(by, ascending=False, kind="stable").groupby("word").head(_LINKS_A_WORD)
        for by in ("npmi", "documents")
    ]
    chosen = edges.loc[np.union1d(kept[0].index, kept[1].index), ["source", "target", "npmi"]]
    return chosen.sort_values("npmi", ascending=False, kind="stable")
