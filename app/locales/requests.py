"""The English of what can go wrong with any request."""

from app.locales.messages import sentence, word

REQUESTS = {
    "signed out": sentence("This device was signed out when your private link was replaced."),
    "cookies blocked": sentence(
        "Monte needs cookies to find your games. If your browser is blocking cookies, allow them; "
        "then reload."
    ),
    "dead link": sentence("That link opens no record. It may have been replaced, or cut short."),
    "not a link": sentence("That is not a whole private link: it ends in # and 32 characters."),
    "busy": sentence("The coach is busy just now."),
    "too many players": sentence(
        "Too many new players from this network. Please try again in {seconds} s."
    ),
    "too many tables": sentence(
        "Too many new tables in a short time. Please try again in {seconds} s."
    ),
    "too many challenges": sentence(
        "Too many new challenges in a short time. Please try again in {seconds} s."
    ),
    "too many searches": sentence(
        "Too many questions for the coach. Please try again in {seconds} s."
    ),
    "too many pictures": sentence(
        "Too many pictures for this network. Please try again in {seconds} s."
    ),
    "too many streams": sentence("Too many tables are being watched. Close a tab, and try again."),
    "bad number": sentence("“{field}” must be a whole number from {least} to {most}."),
    "bad choice": sentence("The {field} must be {choices} or {last}."),
    # The fields that a player types a number into. Programs know the others by their own names.
    "field purse": word("field", "purse"),
    "no such preference": sentence("There is no preference called “{name}”."),
    "no such game": sentence("There is no game or page by that name."),
    "no such page": sentence("There is no page at this address."),
    "wrong method": sentence("This address doesn't take that kind of request."),
    "too large": sentence("That request is too large: the most is {most} bytes."),
    "cut off": sentence("The request was cut off, so nothing was changed."),
    "cross-site": sentence("That request came from another site, so nothing was changed."),
    "no database": sentence("Monte can't reach its database just now."),
    "still merging": sentence("Your two records are still being merged. Nothing is lost."),
    "crowded": sentence("Monte has more visitors than it can take just now."),
    "crash": sentence("The fault is ours. Your saved games are not harmed."),
}
