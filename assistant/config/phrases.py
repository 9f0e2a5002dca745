"""The `phrases` section: every sentence that the engine says by itself."""

from string import Formatter

from pydantic import ValidationInfo, field_validator

from askfew.inputs.yaml_files import Section

_CHANCE = "Your chance of {outcome} is about {probability}, where {usual} is usual"


class Phrases(Section):
    """Words in braces are filled in. A rewording may leave them out."""

    greeting: str = "Hello! How can I help?"
    topics: str = "I can help with: {topics}."
    topic: str = "Ask me about {topic} in your own words, or pick one of these."
    topic_examples: str = "Ask me about {topic} in your own words, such as “{example}”."
    topic_alone: str = "Ask me about {topic} in your own words."
    welcome: str = "You're welcome!"
    okay: str = "All right. Ask me if you need anything else."
    goodbye: str = "Goodbye!"
    fallback: str = "Sorry, I can't help with that. Could you put it another way?"
    sorry: str = "Sorry, something went wrong on my side. Please try again in a moment."
    stale: str = "That button is no longer active."
    too_long: str = "That message is too long. Please keep it under {limit} characters."
    too_fast: str = "That is too many messages at once. Please wait a moment."
    no_room: str = "Sorry, I cannot take more answers just now. Please try again later."
    yes: str = "Yes"
    no: str = "No"

    skill_down: str = "Sorry, I can't reach the right assistant just now. Please try again soon."
    skill_silent: str = (
        "Sorry, {skill} did not answer properly. It may still have acted on your request, "
        "so please check before you ask again."
    )
    skill_refused: str = "Sorry, {skill} could not take that message. Could you put it another way?"
    not_shown: str = "{skill} sent something that I cannot show here."
    did_you_mean: str = "Which of these is your question about?"
    did_you_mean_entry: str = "Is one of these your question?"
    none_of_these: str = "None of these"
    declined: str = "All right. Could you put it another way?"
    link: str = "Read more"
    rate: str = "How helpful was that?"
    star: str = "★"
    thanks: str = "Thank you for the feedback."
    rated_already: str = "You have rated that answer already."
    next_best: str = "Sorry about that. Shall I try something else?"
    nothing_better: str = "Sorry, I have no better answer. Could you put it another way?"
    try_skill: str = "Try {skill}"

    offer: str = "I can help with a few questions: {title}. Shall we start?"
    unknown_questionnaire: str = "I don't have a questionnaire of that name."
    nothing_to_resume: str = "There is no questionnaire to go on with."
    in_private: str = "Let's go through these questions in private."
    skip: str = "Skip"
    back: str = "Back"
    done: str = "Done"
    change: str = "Change"
    stop: str = "Stop"
    finish: str = "Finish with my answers"
    noted: str = "Noted: {answers}"
    noted_answer: str = "{question} {answer}"
    which_answer: str = "Which answer do you want to change?"
    which_option: str = "Is it one of these?"
    other_words: str = "All right. Please try other words."
    type_option: str = "Type it in your own words, such as “{example}”."
    help: str = (
        "Answer with a button, or in your own words. You can also say “skip”, “back”, "
        "“start over”, “I'm done” to finish with your answers so far, or “cancel” to drop them."
    )
    way_out: str = "You can also say “help” or “cancel”."
    pick_many: str = "Pick all that apply, then press {done}."
    picked: str = "So far: {options}."
    nothing_picked: str = "none"
    hint_number: str = "Sorry, I didn't catch that. Please type one number."
    hint_yesno: str = "Sorry, I didn't catch that. Please answer yes or no."
    hint_choice: str = "Sorry, I didn't catch that. Please pick an option, or type its name."
    hint_multi: str = "Sorry, I didn't catch that. Please pick the options, or type their names."
    hint_text: str = "That is too long. Please keep it under {limit} characters."
    hint_email: str = "Sorry, I need one email address, such as name@example.com."
    hint_phone: str = "Sorry, I need one phone number, such as +44 20 7946 0123."
    hint_date: str = "Sorry, I need one date, such as 14 March, 2026-03-14 or yesterday."
    which_one: str = "Which do you mean?"
    noted_field: str = "{question} I have noted {answer}."
    use_as_answer: str = "No, that is my answer"
    hint_unlisted: str = "Sorry, I found no option like that."
    hint_menu: str = "That number could mean two things. Please pick an option, or type its name."
    confirm_guess: str = "Did you mean {answer}?"
    confirm_heard: str = "{question}\nFrom what you said: {answer}. Is that right?"
    confirm_range: str = "{answer} is outside the usual range. Is that right?"
    confirm_alone: str = "“{option}” does not go with other options. Did you mean {answer}?"
    confirm_skip: str = "Do you want to skip this question?"
    confirm_back: str = "Do you want to go back to the previous question?"
    confirm_finish: str = "Do you want to finish with your answers so far?"
    confirm_restart: str = "Do you want to drop your answers and start these questions over?"
    confirm_cancel: str = "Do you want to stop these questions and drop your answers?"
    unavailable: str = (
        "Sorry, I can't go on with your questions just now. Your earlier answers are kept, "
        "so please try again in a moment."
    )
    restart: str = "Start over"
    cancel: str = "Stop and drop my answers"
    cancelled: str = "All right, I have stopped and dropped your answers."
    result_stands: str = "All right, your earlier result stands."
    unfinished: str = "You have not finished {title}."
    resume: str = "Resume"
    outcome_class: str = "{outcome} ({probability} likely)."
    outcome_number: str = "{outcome} (probably between {low} and {high})."
    outcome_name: str = "That is my prediction for “{name}”."
    not_sure: str = "I'm not sure: this is only my best guess."
    shortlist: str = "I'm not sure about “{name}”. These are the likeliest:"
    also_possible: str = "Also possible: {outcomes}."
    if_so: str = "If so: {advice}"
    risk_higher: str = f"{_CHANCE}: higher than average."
    risk_usual: str = "Your chance of {outcome} is about {probability}, close to the usual {usual}."
    risk_lower: str = f"{_CHANCE}: lower than average."
    risk_flagged: str = f"{_CHANCE}: too high to rule out."
    risk_of: str = "“{outcome}”"
    risk_of_answer: str = "“{answer}” for “{name}”"
    outcomes: str = "Here is what your answers suggest."
    outcome_named: str = "{name}: {outcome}"
    not_sure_of: str = "These are only my best guesses: {names}."
    too_little: str = "With so many questions skipped, I have too little to go on."
    no_outcome: str = "Thank you, your answers are saved."
    reasons: str = "What weighed most:"
    reason: str = "• {question} {answer}"

    @field_validator("*")
    @classmethod
    def _fills_in_known_words(cls, phrase: str, info: ValidationInfo) -> str:
        known = _blanks(cls.model_fields[str(info.field_name)].default)
        if not phrase.strip():
            raise ValueError("A phrase cannot be empty")
        if not _blanks(phrase) <= known:
            allowed = ", ".join(sorted(known)) or "nothing"
            raise ValueError(f"This phrase can fill in {allowed}. Double any other brace")
        return phrase if known else phrase.format()


def _blanks(phrase: str) -> set[str]:
    return {
        f"{{{name}{spec}{conversion or ''}}}"
        for _, name, spec, conversion in Formatter().parse(phrase)
        if name is not None
    }
