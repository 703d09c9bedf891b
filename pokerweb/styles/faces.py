"""A style's face, as SVG. Words choose its features, and a hash of them all draws the rest."""

from collections.abc import Collection
from hashlib import blake2b

_INK = "#20242b"
_LINE = f'fill="none" stroke="{_INK}" stroke-width="1.6" stroke-linecap="round"'
_SKINS = {"pale": "#f6d5bd", "tan": "#e0ac80", "brown": "#b57a50", "dark": "#85553a"}
_HAIRS = {
    "black": "#26211f",
    "chestnut": "#63402a",
    "blond": "#dcb257",
    "ginger": "#b9552a",
    "grey": "#c4c8cc",
}
# A backdrop, and the clothes that go with it.
_COLOURS = {
    "green": ("#6fb596", "#1f5c46"),
    "blue": ("#7fa9d4", "#27486f"),
    "red": ("#dd8f82", "#8c2f2b"),
    "gold": ("#e3c276", "#7a531c"),
    "violet": ("#ab97d1", "#4b3779"),
    "slate": ("#9aa8b4", "#333d47"),
}
_FRINGE = '<path d="M17 30C14 9 50 9 47 30 45 25 42 22 39 20 33 24 22 22 17 30Z" fill="{hair}"/>'
_SIDEBURNS = '<path d="M17 22h4l-2 11h-2zM47 22h-4l2 11h2z" fill="{hair}"/>'
# What is drawn behind the head, and what is drawn over it.
_HEADS = {
    "short": ("", _FRINGE),
    "long": ('<path d="M14 30C12 5 52 5 50 30l2 22H12Z" fill="{hair}"/>', _FRINGE),
    "bun": ('<circle cx="32" cy="11" r="6.5" fill="{hair}"/>', _FRINGE),
    "curls": (
        '<circle cx="32" cy="26" r="17" fill="{hair}" stroke="{hair}" stroke-width="9" '
        'stroke-dasharray="0 7.63" stroke-linecap="round"/>',
        '<path d="M17 27C15 9 49 9 47 27 40 19 24 19 17 27Z" fill="{hair}"/>',
    ),
    "spikes": (
        "",
        '<path d="M17 29 14 16l6 2 1-10 6 6 5-9 5 9 6-6 1 10 6-2-3 13-5-8H22Z" fill="{hair}"/>',
    ),
    "bald": ("", '<path d="M16.5 31q0-7 4-10l-1 11zM47.5 31q0-7-4-10l1 11z" fill="{hair}"/>'),
    "cap": (
        "",
        _SIDEBURNS + '<path d="M16 24C15 6 49 6 48 24Z" fill="{cloth}"/>'
        f'<path d="M16 22h32q9 1 9 4H16Z" fill="{_INK}"/>',
    ),
    "stetson": (
        "",
        _SIDEBURNS + '<path d="M19 21 22 6q5 0 10 3 5-3 10-3l3 15Z" fill="#8a5a2e"/>'
        f'<path d="M19.8 17h24.4l.8 4H19Z" fill="{_INK}"/>'
        '<path d="M6 16q8 5 26 4 18 1 26-4-3 10-26 9Q9 26 6 16Z" fill="#a06c39"/>',
    ),
    "hood": (
        '<path d="M10 36C8 0 56 0 54 36q0 14-10 19H20Q10 50 10 36Z" fill="{cloth}"/>'
        '<ellipse cx="32" cy="32" rx="18" ry="20" fill="#0005"/>',
        _FRINGE,
    ),
}
_PUPILS = (
    f'<path d="M26 32v.6M38 32v.6" stroke="{_INK}" stroke-width="3.2" stroke-linecap="round"/>'
)
_EYES = {
    "calm": _PUPILS + f'<path d="M23 28q3-1.5 6 0M35 28q3-1.5 6 0" {_LINE}/>',
    "stern": _PUPILS + f'<path d="M23 27.5l6 2M41 27.5l-6 2" {_LINE}/>',
    "sleepy": f'<path d="M23 31.5q3 2.5 6 0M35 31.5q3 2.5 6 0" {_LINE}/>',
    "wild": '<circle cx="26" cy="32" r="4" fill="#fff"/><circle cx="38" cy="32" r="3.2" '
    'fill="#fff"/>' + _PUPILS + f'<path d="M22 25.5l7 2M35 27l6-2" {_LINE}/>',
    "glasses": _PUPILS + f'<g {_LINE}><circle cx="25.5" cy="32" r="4.8"/>'
    '<circle cx="38.5" cy="32" r="4.8"/><path d="M30.5 31.5h3"/></g>',
    "shades": f'<path d="M18 28.5h28v2l-2 .5q0 5.5-5.5 5.5-5 0-5.5-5h-2q-.5 5-5.5 5Q20 '
    f'36.5 20 31l-2-.5Z" fill="{_INK}"/>',
}
_WHISKERS = {
    "shaven": "",
    "moustache": '<path d="M32 38q-6-2-9 4 5 1 9-2 4 3 9 2-3-6-9-4Z" fill="{hair}"/>',
    "beard": '<path d="M17 33q3 7 8 6 7-2 14 0 5 1 8-6 1 19-15 20-16-1-15-20Z" fill="{hair}"/>'
    '<ellipse cx="32" cy="43" rx="6.5" ry="3.2" fill="{skin}"/>',
}
_MOUTHS = {
    "smile": f'<path d="M27.5 42q4.5 4 9 0" {_LINE}/>',
    "grin": '<path d="M26 41h12q-1 6-6 6t-6-6Z" fill="#fff" stroke="#5c2320" stroke-width="1.2" '
    'stroke-linejoin="round"/>',
    "smirk": f'<path d="M28 43.5q5 1.5 9-2" {_LINE}/>',
    "deadpan": f'<path d="M28.5 43.5h7" {_LINE}/>',
}
FEATURES: dict[str, Collection[str]] = {
    "skin": _SKINS,
    "hair": _HAIRS,
    "head": _HEADS,
    "eyes": _EYES,
    "whiskers": _WHISKERS,
    "mouth": _MOUTHS,
    "clothes": _COLOURS,
}


def draw_face(slug: str) -> str:
    """Nothing of the slug is written into it."""
    words, lots = slug.lower().split("-"), iter(blake2b(slug.lower().encode()).digest())

    def chosen(choices: Collection[str], usual: Collection[str] = ()) -> str:
        drawn = [*(usual or choices)]
        return next((word for word in words if word in choices), drawn[next(lots) % len(drawn)])

    head, (backdrop, cloth) = chosen(_HEADS), _COLOURS[chosen(_COLOURS)]
    whiskers = ["shaven"] if head in ("long", "bun") else ["shaven", *_WHISKERS]
    behind, over = _HEADS[head]
    layers = (
        f'<path d="M0 0h64v64H0z" fill="{backdrop}"/>',
        behind,
        '<path d="M8 64q1-13 24-13t24 13Z" fill="{cloth}"/>',
        '<path d="M26 44h12v8q-6 6-12 0Z" fill="{skin}"/><path d="M26 44h12v6q-6 3-12 0Z" '
        'fill="#0002"/>',
        '<g fill="{skin}"><circle cx="17" cy="34" r="3"/><circle cx="47" cy="34" r="3"/>'
        '<rect x="17" y="14" width="30" height="36" rx="15"/></g>',
        '<path d="M32 34l-1.5 3.5h3" fill="none" stroke="#0004" stroke-width="1.3" '
        'stroke-linejoin="round"/>',
        _WHISKERS[chosen(_WHISKERS, whiskers)],
        _MOUTHS[chosen(_MOUTHS)],
        over,
        _EYES[chosen(_EYES)],
    )
    body = "".join(layers).format(
        skin=_SKINS[chosen(_SKINS)], hair=_HAIRS[chosen(_HAIRS)], cloth=cloth
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{body}</svg>'
