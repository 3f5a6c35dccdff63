"""The English of what can be refused in a challenge and its group."""

from app.locales.messages import Texts

CHALLENGES: Texts = {
    "no such challenge": (
        "There is no such challenge. The link may be cut short, or its maker may have deleted it."
    ),
    "nothing to play": "This deal has no first move, so it can't be a challenge.",
    "challenge full": "This challenge is full: it takes {most} players.",
    "removed from challenge": "The maker of this challenge has removed you from it.",
    "not in challenge": "You are not in this challenge. Join it first.",
    "maker removes": "Only the maker of a challenge can remove a player.",
    "maker only": "Only the maker of this group can do that.",
    "maker deals": "In this group, only its maker starts a new round.",
    "maker does not play": "You run this group without playing. Its options can change that.",
    "maker has watched": "You have watched games of this round, so you can't play in it.",
    "leave instead": "You can't remove yourself: leave the challenge instead.",
    "too many rounds": "A group can play {most} rounds. Make a new challenge to go on.",
    "finish to watch": "Join this challenge and finish its deal first. Then you can watch.",
    "no such entry": "That player has no result in this challenge.",
    "ranking hidden": "In this group, each member sees only their own results.",
    "not a race": "This round is not a race: each player starts when they like.",
    "starter starts": "Someone else starts this race.",
    "cannot end race": "You can't end this race now.",
    "no hints in a race": "There are no hints in a race.",
    "no such code": (
        "That code leads nowhere. Check its six letters and numbers. "
        "A group's code stops working after {hours} hours, or when it is closed."
    ),
    "not a try": "Send each try as a version and two cards, such as 3:7H-5S.",
    "no such turn": "That player is not on this device.",
    "too many turns": "This device already has {most} players, and can't take more.",
}
