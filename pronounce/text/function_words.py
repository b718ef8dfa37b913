"""The small words of grammar, which running speech leaves unstressed."""

from pronounce.text.tables import table, words

DETERMINERS = words("a an the my your his her its our their this these those some any no every")
PREPOSITIONS = words("of in on at for from with by about into without as than")
SUBJECTS = words("i you we they he she it who")
MODALS = words("""
    can could will would shall should may might must do does did cannot can't couldn't won't
    wouldn't shouldn't don't doesn't didn't i'll you'll we'll they'll he'll she'll i'd let's
""")
FORMS_OF_BE = words("am is are was were be been being i'm you're we're they're he's she's it's")
FORMS_OF_HAVE = words("have has had having i've you've we've they've haven't hasn't hadn't")
FUNCTION_WORDS = (
    DETERMINERS | PREPOSITIONS | SUBJECTS | MODALS | FORMS_OF_BE | FORMS_OF_HAVE
) | words("to and but or if so that then there me him us them what when where why how")

# Accepted beside the dictionary's own.
WEAK_FORMS = table("""
    a: AH0; am: AH0 M; an: AH0 N; and: AH0 N D, AH0 N, AE1 N; are: ER0; as: AH0 Z; at: AH0 T;
    be: B IY0; because: B IH0 K AH1 Z, K AH0 Z; but: B AH0 T; can: K AH0 N, K IH0 N;
    could: K AH0 D; do: D AH0; does: D AH0 Z; for: F ER0; from: F R AH0 M, F ER0 M, F R AA1 M;
    had: HH AH0 D, AH0 D; has: HH AH0 Z, AH0 Z; have: HH AH0 V, AH0 V, HH AE1 F; he: IY0;
    her: ER0; him: IH0 M; his: IH0 Z; i'll: AA1 L; in: AH0 N; is: AH0 Z; it: AH0 T;
    just: JH AH0 S; must: M AH0 S T, M AH0 S; of: AH0 V, AH0, AA1 V; or: ER0; shall: SH AH0 L;
    should: SH AH0 D; some: S AH0 M; than: DH AH0 N; that: DH AH0 T; the: DH AH0, DH IY0, DH IH0;
    them: DH AH0 M, AH0 M; there: DH ER0; to: T AH0; us: AH0 S; was: W AH0 Z; were: W ER0;
    what: W AA1 T; will: W AH0 L, AH0 L; would: W AH0 D; you: Y AH0; your: Y ER0;
    you're: Y ER0, Y AO1 R; we're: W ER0; we'll: W AH0 L; you'll: Y UH1 L
""")
# Said so only before "to".
BEFORE_TO = table("""
    used: Y UW1 S T; supposed: S AH0 P OW1 S T; has: HH AE1 S
""")
# The model voices say these in their first weak form, except before a pause.
USUALLY_WEAK = words("a an and the to of for from was can than")
