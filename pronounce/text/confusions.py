"""Which sounds learners say in place of which."""

CONFUSABLE = (
    *("R L", "L N", "R W", "L W", "V W", "B V", "F V", "F P", "F HH", "F TH", "TH S", "TH T"),
    *("DH D", "DH Z", "DH V", "TH DH", "S Z", "S SH", "SH CH", "CH JH", "JH Z", "JH Y", "JH ZH"),
    *("SH ZH", "T CH", "P B", "T D", "K G", "T K", "P T", "D G", "M N", "N NG", "R D", "IY IH"),
    *("IH EH", "EH AE", "EH EY", "IY EY", "AE AH", "AE AA", "AH AA", "AH UH", "UH UW", "AO OW"),
    *("AA OW", "OW UW", "AW AA", "AW OW", "AY AE", "AY EY", "ER AH", "ER AO", "OY AO", "AH EH"),
)
# Consonants that people really say as vowels, and the reverse.
VOWEL_LIKE = ("R ER", "R AH", "L OW", "L UH", "L UW", "L AO", "W UW", "W UH", "Y IY", "Y IH")
