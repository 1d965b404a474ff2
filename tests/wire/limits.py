"""The size limits that Discord enforces."""

import math


def embed_texts(message):
    for embed in message.get("embeds") or []:
        yield embed.get("title", "")
        yield embed.get("description", "")
        yield embed.get("author", {}).get("name", "")
        yield embed.get("footer", {}).get("text", "")
        for item in embed.get("fields", []):
            yield from (item["name"], item["value"])


def parts(node):
    """Every component of a message or a form, at any depth."""
    children = [*(node.get("components") or ()), *(node[key] for key in ("accessory", "component") if key in node)]
    return [part for child in children for part in (child, *parts(child))]


def components(message):
    return [part for part in parts(message) if "custom_id" in part]


def layout_texts(message):
    return [part["content"] for part in parts(message) if part["type"] == 10]


def over_limit(body):
    embeds = body.get("embeds") or []
    fields = [item for embed in embeds for item in embed.get("fields", [])]
    ids = [c["custom_id"] for c in components(body) if "custom_id" in c]
    rows, choices = body.get("components") or [], body.get("choices") or []
    listed = choices + [option for c in components(body) for option in c.get("options", [])]
    return (
        len(body.get("content") or "") > 2000
        or len(embeds) > 10
        or sum(map(len, embed_texts(body))) > 6000
        or any(len(e.get("title", "")) > 256 or len(e.get("description", "")) > 4096 for e in embeds)
        or any(len(e.get("fields", [])) > 25 for e in embeds)
        or any(len(f["name"]) > 256 or len(f["value"]) > 1024 for f in fields)
        or any(len(c.get("custom_id", "")) > 100 or len(c.get("label") or "") > 80 for c in components(body))
        or any(len(c.get("options", [])) > 25 for c in components(body))
        or sum(row["type"] == 1 for row in rows) > (40 if layout_texts(body) else 5)
        or len(parts(body)) > 40
        or sum(map(len, layout_texts(body))) > 4000
        or any(len(row["components"]) > 5 for row in parts(body) if row["type"] == 1)
        or len(ids) > len(set(ids))
        or len(choices) > 25
        or any(len(str(item.get(key))) > 100 for item in listed for key in ("name", "label", "value", "description"))
    )


def command_size(node):
    """Characters that count towards a command's 8,000, or infinity where a part breaks its own limit."""
    children = node.get("options", []) + node.get("choices", [])
    if len(children) > 25 or len(node.get("description", "")) > 100:
        return math.inf
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(command_size, children))
