"""Which sounds learners say in place of which, and how common each is."""

CONFUSABLE = (
    *("R L", "L N", "R W", "L W", "V W", "B V", "F V", "F P", "F HH", "F TH", "TH S", "TH T"),
    *("DH D", "DH Z", "DH V", "TH DH", "S Z", "S SH", "SH CH", "CH JH", "JH Z", "JH Y", "JH ZH"),
    *("SH ZH", "T CH", "P B", "T D", "K G", "T K", "P T", "D G", "M N", "N NG", "R D", "IY IH"),
    *("IH EH", "EH AE", "EH EY", "IY EY", "AE AH", "AE AA", "AH AA", "AH UH", "UH UW", "AO OW"),
    *("AA OW", "OW UW", "AW AA", "AW OW", "AY AE", "AY EY", "ER AH", "ER AO", "OY AO", "AH EH"),
)
# Consonants that people really say as vowels, and the reverse.
VOWEL_LIKE = ("R ER", "R AH", "L OW", "L UH", "L UW", "L AO", "W UW", "W UH", "Y IY", "Y IH")

_RARITY = """
    AA -.1 AE -.7 AH -.9 AO -.1 AW .4 AY -.3 EH -.5 ER -.4 EY -.3 IH -.7 IY -.6 OW 0 OY 1.2 UH 1.5
    UW .2 B .3 CH .7 D -.4 DH .3 F -.2 G .6 HH .2 JH .6 K -.5 L -.7 M -.4 N -.9 NG .5 P -.1 R -.7
    S -1.2 SH .4 T -.9 TH 1 V .3 W -.1 Y .8 Z -.4 ZH 2.3
""".split()  # noqa: SIM905
RARITY = dict(zip(_RARITY[::2], map(float, _RARITY[1::2]), strict=True))
"""Minus the log of each phone's share of the natives' training speech, less the mean of those."""
