"""The closed word classes of English, and what the grammar expects of roles and common verbs.

A table of options is written `in:0 on:-1 _:-4`: each with its prior, and `_` for no word at all.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple


@cache
def priors(table: str) -> dict[str, float]:
    entries = (entry.rpartition(":") for entry in table.split())
    return {name.replace("_", " ").strip(): float(prior) for name, _, prior in entries}


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str
    reflexive: str
    agreement: str
    """`i`, `one` for the third person singular, or `many`, which also serves for you."""


PRONOUNS = {
    forms.split()[0]: Pronoun(*forms.split())
    for forms in (
        "i me my myself i",
        "you you your yourself many",
        "he him his himself one",
        "she her her herself one",
        "it it its itself one",
        "we us our ourselves many",
        "they them their themselves many",
    )
}
STANDALONE = _set(
    "this that these those something anything nothing everything someone anyone everyone somebody "
    "anybody nobody everybody none all one much more many some any both each enough less another"
)
WOMEN = _set("woman girl mother sister wife daughter queen lady aunt niece princess grandmother")
MEN = _set("man boy father brother husband son king prince uncle nephew grandfather gentleman")
PEOPLE = WOMEN | MEN | _set("person child friend doctor nurse patient someone somebody anyone")
MASS_NOUNS = _set(
    "water money time air food information advice work music sand help pain sleep blood evidence "
    "milk bread rain love life nature health news luck weather alcohol coffee tea exercise"
)

DETERMINERS = {
    "this": ("this", "these"),
    "that": ("that", "those"),
    "another": ("another", ""),
    "each": ("each", ""),
    "every": ("every", ""),
    "either": ("either", ""),
    "much": ("much", ""),
    **{word: (word, word) for word in "some any no enough more most less what which".split()},
    **{word: ("", word) for word in "many several both these those numerous".split()},
    "few": ("", "a few"),
    "lot": ("a lot of", "a lot of"),
}
"""What each says before a singular and before a plural. Nothing: it cannot stand there."""
PREDETERMINERS = _set("all only just even such quite almost nearly at-least also half")

ADVERBS = _set(
    "again also always already almost anyway anywhere away back certainly else even ever "
    "everywhere forever here however indeed instead just later maybe never now nowhere often once "
    "only perhaps quite rather really so sometimes somewhere soon still then there therefore thus "
    "today together tomorrow tonight too very well yesterday yet at-all at-least at-last at-once "
    "of-course up down out off home ahead alone all much more enough first far outside inside "
    "abroad somehow someday before after long no-longer around forward"
)
BEFORE_VERB = _set(
    "also always already almost certainly even ever just never often only really sometimes still "
    "rather quite all no-longer"
)
BEFORE_SUBJECT = _set("then perhaps maybe however therefore thus so of-course indeed")
INTERJECTIONS = _set("yes no oh ah well hello goodbye okay ok please alas hey hum hmm wow")
PREPOSITIONS = _set(
    "about above across after against along among around at before behind below beneath beside "
    "between beyond by down during from in inside into near next-to off on out outside over since "
    "through throughout to toward towards under until up up-to upon within without more-than "
    "less-than at-least at-most almost nearly even-if even-when as-if as-long-as in-front-of like"
)
CONJUNCTIONS = _set("and or but either neither")

ANY_PREPOSITION = priors(
    "_:-6 to:-4 of:-4 with:-4 for:-4 in:-4 on:-4 at:-4.5 from:-4.5 about:-4.5 into:-5 by:-5 as:-5 "
    "upon:-6 over:-6 like:-6 against:-6 that:-9"
)
MARKERS = {
    "ARG0": "by:0",
    "ARG1": "_:0",
    "ARG2": "to:0 with:-0.7 _:-1 in:-1.5 for:-1.5 of:-1.5",
    "ARG3": "from:0 for:-0.5 to:-1 with:-1",
    "ARG4": "to:0 at:-2 into:-2",
    "accompanier": "with:0",
    "age": "aged:0 at:-1",
    "beneficiary": "for:0 to:-1.5",
    "cause": "because_of:0 from:-2.5 with:-2.5 by:-2.5 for:-2.5",
    "compared-to": "than:0",
    "concession": "despite:0 in_spite_of:-1 but:-3 except:-3",
    "condition": "with:0 in_case_of:-1",
    "consist-of": "of:0",
    "degree": "_:0",
    "destination": "to:0 into:-2 for:-2",
    "direction": "to:0 toward:-0.5 at:-2 into:-2 in:-2",
    "duration": "for:0 in:-2 _:-2",
    "example": "such_as:0 like:-1",
    "extent": "_:0 for:-1 by:-1",
    "frequency": "_:0",
    "instrument": "with:0 by:-2 in:-2",
    "like": "like:0",
    "location": "in:0 on:-0.7 at:-1 from:-4 into:-4 to:-4 of:-4 over:-4 upon:-4 among:-4",
    "manner": "with:0 in:-0.5 by:-1.5 _:-3.5",
    "medium": "in:0 on:-1",
    "part": "with:0",
    "path": "through:0 along:-1 over:-1 across:-1",
    "purpose": "for:0",
    "source": "from:0 of:-1.5",
    "time": "at:0 in:0 on:-0.5 _:-1 during:-2 for:-3.5",
    "topic": "about:0 of:-1 on:-1",
}
"""The words that introduce a noun phrase in each role."""
SUBORDINATORS = {
    "cause": "because:0 for:-2 since:-2 as:-3",
    "compared-to": "than:0",
    "concession": "although:0 even_though:-1 but:-1.5",
    "condition": "if:0 when:-3",
    "conj-as-if": "as_if:0",
    "duration": "while:0 as_long_as:-1",
    "like": "as_if:0 as:-0.5",
    "location": "where:0",
    "manner": "as:0 and:-1",
    "purpose": "so_that:0",
    "result": "so:0 and:-1.5 so_that:-1.5 that:-2",
    "time": "when:0 as:-2 while:-2",
}
"""The words that introduce a clause in each role."""
QUESTION_WORDS = {
    "ARG0": "who:0 what:-2",
    "ARG4": "where:0",
    "cause": "why:0",
    "degree": "how:0",
    "destination": "where:0",
    "direction": "where:0",
    "duration": "how_long:0",
    "frequency": "how_often:0",
    "instrument": "how:0",
    "location": "where:0",
    "manner": "how:0",
    "purpose": "why:0",
    "quant": "how_much:0 how_many:0",
    "source": "from_where:0",
    "time": "when:0",
}

GOVERNED = {
    (verb, role): marker.strip("_")
    for (role, marker), verbs in {
        ("ARG1", "at"): "look gaze stare glance",
        ("ARG1", "to"): "listen reply",
        ("ARG1", "about"): "talk speak care complain",
        ("ARG1", "on"): "depend rely",
        ("ARG1", "of"): "dream afraid aware proud capable sure ashamed",
        ("ARG1", "for"): "responsible apologize",
        ("ARG1", "with"): "agree cope",
        ("ARG2", "for"): "wait search thank blame use good ready",
        ("ARG2", "of"): "consist accuse remind",
        ("ARG2", "at"): "laugh smile",
        ("ARG2", "from"): "differ hide buy steal take borrow protect learn suffer",
        ("ARG2", "in"): "put interest involve",
        ("ARG2", "with"): "fill cover meet share provide",
        ("ARG2", "_"): "become call name consider make answer",
        ("ARG4", "at"): "arrive",
    }.items()
    for verb in verbs.split()
}
"""The word that a verb or an adjective puts before one of its arguments."""
GIVING = _set("give tell show ask teach offer bring send lend owe promise pay hand")
SAYING = _set(
    "say reply answer ask add cry exclaim shout whisper demand repeat continue insist remark "
    "retort declare murmur inquire sigh think respond conclude explain"
)
ASKING = _set("know wonder ask understand tell see decide remember explain learn find-out")
TAKES_INFINITIVE = _set(
    "want try need begin start like love hope decide wish intend plan refuse seem appear agree "
    "learn forget continue fail manage expect promise order ask allow help force teach prefer"
)
TAKES_GERUND = _set("stop keep enjoy finish avoid mind consider risk deny")
TAKES_BARE = _set("make let see hear watch")
INTRANSITIVE = _set(
    "go come arrive fall die happen occur appear disappear seem become begin start end stop grow "
    "rise sit stand lie stay remain exist live last change move increase decrease sink burn open "
    "close break shine belong wait return continue fly hurt ache consist differ suffer matter "
    "depend explode collapse wake travel pass turn spread emerge fail result sound"
)

NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
ORDINALS = "last first second third fourth fifth sixth seventh eighth ninth tenth".split()
MONTHS = (
    "January February March April May June July August September October November December"
).split()

SYNONYMS = [
    group.split()
    for group in (
        "car vehicle,job work occupation,colour color,doctor physician,medicine medication,"
        "price cost,house home,child kid,illness sickness,pain ache,shop store,big large,"
        "small little,begin start,buy purchase,reason cause,location place,film movie,"
        "mother mum mom,father dad,stomach belly tummy,phone telephone"
    ).split(",")
]
"""A word gives way to another of its group only if the player has used that one."""
