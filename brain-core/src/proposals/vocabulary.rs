//! The English that grounding knows. Words are in lower case, with contractions spelled out.

/// Forms that say the same as another for any person, and contractions typed with no apostrophe.
#[rustfmt::skip]
pub(super) const SPELLINGS: &[(&str, &str)] = &[
    ("am", "is"), ("are", "is"), ("were", "was"), ("has", "have"), ("does", "do"), ("an", "a"),
    ("im", "i is"), ("ive", "i have"), ("dont", "do not"), ("doesnt", "do not"),
    ("didnt", "did not"), ("cant", "can not"), ("cannot", "can not"), ("wont", "will not"),
    ("isnt", "is not"), ("arent", "is not"), ("aint", "is not"), ("wasnt", "was not"),
    ("havent", "have not"), ("hasnt", "have not"), ("couldnt", "could not"),
    ("wouldnt", "would not"), ("gonna", "going to"), ("wanna", "want to"), ("named", "called"),
    ("fav", "favorite"), ("fave", "favorite"), ("favourite", "favorite"), ("u", "you"),
    ("ur", "your"),
];

/// What follows an apostrophe.
#[rustfmt::skip]
pub(super) const ENDINGS: &[(&str, &str)] = &[
    ("m", "is"), ("re", "is"), ("ve", "have"), ("ll", "will"), ("d", "would"), ("t", "not"),
    ("s", "'s"),
];

pub(super) const SPEAKER: &[&str] = &["i", "we"];
pub(super) const SPEAKERS_OWN: &[&str] = &["my", "our"];
pub(super) const OTHERS: &[&str] = &["he", "she", "it", "they"];
pub(super) const OTHERS_OWN: &[&str] = &["his", "her", "its", "their"];
pub(super) const ARTICLES: &[&str] = &["a", "the", "some"];

/// Words that point outside a sentence, which then cannot stand alone.
#[rustfmt::skip]
pub(super) const POINTERS: &[&str] = &[
    "you", "your", "yours", "yourself", "he", "she", "it", "they", "him", "them", "that", "this",
    "these", "those", "there", "here", "what", "how", "such", "same", "ones", "something",
    "both", "ourselves",
];

/// Words that may be left out, or put in, with no change of meaning.
#[rustfmt::skip]
pub(super) const FILLERS: &[&str] = &[
    "really", "just", "actually", "also", "very", "so", "totally", "absolutely", "definitely",
    "truly", "quite", "pretty", "super", "honestly", "basically", "literally", "currently",
    "simply", "even", "too", "do", "personally", "certainly",
];

/// Words that may be left out, but not put in.
#[rustfmt::skip]
pub(super) const ASIDES: &[&str] = &[
    "recently", "finally", "still", "already", "now", "always", "lately", "today", "yesterday",
    "tonight", "ago", "last", "again", "though", "myself", "lol", "haha", "well", "yes", "yeah",
    "oh", "hi", "hey", "hello", "ok", "okay", "btw", "anyway", "wow", "every", "all", "right",
];

#[rustfmt::skip]
pub(super) const NEGATIONS: &[&str] = &[
    "not", "no", "never", "nor", "neither", "none", "nothing", "nobody", "hardly", "barely",
    "rarely", "seldom", "without", "except", "zero",
];

/// Words that put what comes after them in doubt, or in someone else's mouth.
#[rustfmt::skip]
pub(super) const HEDGES: &[&str] = &[
    "maybe", "perhaps", "probably", "possibly", "hopefully", "apparently", "supposedly", "might",
    "think", "thinks", "thought", "guess", "suppose", "believe", "believes", "doubt", "wish",
    "hope", "hoping", "imagine", "pretend", "pretended", "dream", "dreamed", "dreamt", "say",
    "says", "said", "tell", "tells", "told", "claim", "claims", "claimed", "assume", "assumes",
    "assumed", "bet", "wonder", "heard", "seems", "someday", "lied", "false", "untrue", "kidding",
    "joking", "jk",
];

/// Verbs that muse, and state nothing.
pub(super) const MUSING: &[&str] =
    &["wish", "hope", "bet", "wonder", "guess", "should", "could", "mean", "meant", "see", "know"];

pub(super) const CONDITIONS: &[&str] = &["if", "unless", "whether", "provided", "assuming"];

/// Words before a subject that make its clause a time or a comparison, not a statement.
pub(super) const SUBORDINATORS: &[&str] =
    &["when", "whenever", "once", "until", "before", "like", "than", "case"];

pub(super) const CONJUNCTIONS: &[&str] =
    &["and", "but", "because", "cause", "since", "although", "plus", "as", "while", "then"];

#[rustfmt::skip]
pub(super) const AUXILIARIES: &[&str] = &[
    "is", "was", "have", "had", "did", "will", "would", "can", "could", "should", "must", "may",
    "be", "been",
];

#[rustfmt::skip]
pub(super) const PREPOSITIONS: &[&str] = &[
    "to", "of", "in", "on", "at", "for", "with", "from", "by", "about", "into", "as", "like",
    "near", "around", "over", "after", "during", "through",
];

/// Words that begin a detail which a fact may leave off.
pub(super) const DETAILS: &[&str] = &[
    "called", "who", "which", "that", "where", "when", "this", "next", "later", "once", "a", "i",
    "it",
];

/// Modifiers that cannot be left out: a former nurse is no nurse.
#[rustfmt::skip]
pub(super) const UNDOING: &[&str] = &[
    "former", "formerly", "ex", "late", "future", "fake", "toy", "imaginary", "retired", "aspiring",
    "almost", "nearly", "least", "less", "anti", "non", "dead", "previous", "old", "stuffed",
    "virtual", "potential", "prospective", "wannabe", "half", "second", "next", "ideal", "step",
    "grand", "hundred", "thousand", "million", "twenty", "thirty", "forty", "fifty", "sixty",
    "seventy", "eighty", "ninety", "assistant", "deputy", "vice", "student", "trainee",
];

/// After these, "my dog" no longer shows that the speaker has one.
#[rustfmt::skip]
pub(super) const LOSSES: &[&str] = &[
    "died", "dead", "passed", "lost", "sold", "stolen", "stole", "quit", "left", "gave", "miss",
    "was", "had", "used", "divorced",
];

/// What may stand between a thing and its name: "a dog. His name is Tim".
pub(super) const NAMING: &[&str] =
    &[",", ".", "and", "his", "her", "its", "whose", "he", "she", "name", "is", "'s", "called"];

/// Verbs by which a thing becomes the speaker's.
pub(super) const GETTING: &[&str] = &["have", "got", "adopted", "bought", "own", "rescued"];

/// Verbs that begin a sentence whose "I" was left off, besides those in -ed.
#[rustfmt::skip]
pub(super) const DIARY_VERBS: &[&str] = &[
    "went", "got", "took", "had", "bought", "met", "saw", "ran", "made", "won", "lost", "found",
    "began", "built", "sold", "spent", "wrote", "quit", "flew", "drove", "broke", "gave",
    "came", "left", "grew", "became", "sent", "paid", "ate", "taught", "caught", "chose",
];

#[rustfmt::skip]
pub(super) const TASTES: &[&str] = &[
    "like", "love", "enjoy", "prefer", "hate", "dislike", "adore", "favorite", "fan", "usually",
    "always", "often",
];

/// A sentence with no other content than these is small talk.
#[rustfmt::skip]
pub(super) const SMALL_TALK: &[&str] = &[
    "good", "great", "fine", "well", "ok", "okay", "alright", "glad", "happy", "sorry", "sure",
    "thanks", "thank", "thankful", "grateful", "appreciate", "agree", "understand", "know", "see",
    "hear", "mean", "feel", "feeling", "felt", "excited", "proud", "lucky", "blessed", "tired",
    "bored", "busy", "ready", "curious", "awesome", "amazing", "nice", "cool", "fun", "bad", "wait",
    "try", "trying", "keep", "let", "get", "got", "getting", "go", "going", "went", "make", "need",
    "want", "like", "love", "enjoy", "hate", "talk", "talking", "chat", "chatting", "help", "idea",
    "question", "thing", "things", "stuff", "something", "anything", "everything", "lot", "lots",
    "bit", "little", "one", "day", "time", "life", "way", "best", "better", "back", "looking",
    "forward", "favorite", "pleasure", "problem", "support", "kind", "words", "blast", "meet",
    "name", "mind", "heart", "goodness", "god", "friend", "new", "wonderful", "morning", "evening",
    "big", "small", "start", "starting", "started", "stay", "stayed", "away", "talked", "chatted",
    "days", "place", "option", "options", "exploring", "whenever", "together", "else", "around",
    "dream", "dreams", "hearts", "difference", "impact", "goal", "goals", "positive", "journey",
    "progress", "learn", "share", "common", "true", "come", "put", "reach", "reaching", "focus",
    "focusing", "focused", "push", "pushing", "pulled", "making", "made", "fan", "memories",
    "challenge", "challenges", "different", "path", "paths", "hard", "tough", "moment", "moments",
    "chance", "step", "steps", "ahead",
];

/// What a person or thing is for a moment, or only in the speaker's eyes.
#[rustfmt::skip]
pub(super) const MOODS: &[&str] = &[
    "glad", "happy", "sorry", "sure", "thankful", "grateful", "excited", "proud", "lucky",
    "blessed", "tired", "bored", "curious", "awesome", "amazing", "great", "good", "nice", "cool",
    "fine", "wonderful", "hooked", "stoked", "thrilled", "pumped", "psyched", "impressed", "amazed",
    "inspired", "motivated", "determined", "jealous", "intrigued", "honored", "touched", "ready",
    "eager", "keen", "up", "down", "paying", "everything", "important", "incredible", "staying",
    "over", "feeling", "sad", "upset", "angry", "hungry", "sleepy", "nervous", "surprised",
    "exhausted", "struggling",
];

/// After these, "this" needs nothing else to be understood.
#[rustfmt::skip]
pub(super) const TIMES: &[&str] = &[
    "morning", "afternoon", "evening", "week", "weekend", "month", "year", "spring", "summer",
    "autumn", "fall", "winter",
];
