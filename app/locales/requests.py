"""The English of what can go wrong with any request."""

from app.locales.messages import Texts, word

REQUESTS: Texts = {
    "signed out": "This device was signed out when your private link was replaced.",
    "cookies blocked": (
        "Monte needs cookies to find your games. If your browser is blocking cookies, allow them; "
        "then reload."
    ),
    "dead link": "That link opens no record. It may have been replaced, or cut short.",
    "not a link": "That is not a whole private link: it ends in # and 32 characters.",
    "busy": "The coach is busy just now.",
    "too many players": "Too many new players from this network. Please try again in {seconds} s.",
    "too many tables": "Too many new tables in a short time. Please try again in {seconds} s.",
    "too many challenges": (
        "Too many new challenges in a short time. Please try again in {seconds} s."
    ),
    "too many searches": "Too many questions for the coach. Please try again in {seconds} s.",
    "too many pictures": "Too many pictures for this network. Please try again in {seconds} s.",
    "too many streams": "Too many tables are being watched. Close a tab, and try again.",
    "too many wrong codes": (
        "Too many wrong codes. Try again in {seconds} s, or use the QR code or the link."
    ),
    "bad number": "“{field}” must be a whole number from {least} to {most}.",
    "one for each move": "Send “{field}” once, or once for each move.",
    "bad choice": "The {field} must be {choices} or {last}.",
    # The fields that a player types a number into. Programs know the others by their own names.
    "field purse": word("field", "purse"),
    "no such preference": "There is no preference called “{name}”.",
    "no such game": "There is no game or page by that name.",
    "no such page": "There is no page at this address.",
    "wrong method": "This address doesn't take that kind of request.",
    "too large": "That request is too large: the most is {most} bytes.",
    "cut off": "The request was cut off, so nothing was changed.",
    "cross-site": "That request came from another site, so nothing was changed.",
    "no database": "Monte can't reach its database just now.",
    "still merging": "Your two records are still being merged. Nothing is lost.",
    "crowded": "Monte has more visitors than it can take just now.",
    "crash": "The fault is ours. Your saved games are not harmed.",
}
