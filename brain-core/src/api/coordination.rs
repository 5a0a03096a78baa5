//! Agreements, signals, and the Coordinator's decisions.

use super::{
    ContextBlock, Evidence, Json, Memory, Money, TaskOutcome, Timestamp, choice, record, request,
};

choice! {
    /// How far an agent may go by itself, from the least to the most.
    pub enum Autonomy {
        /// It may only propose.
        Suggest = "suggest",
        /// It may prepare, and acts once the person says yes.
        Confirm = "confirm",
        /// It acts, and tells the person.
        Notify = "notify",
        /// It acts.
        Auto = "auto",
    }
}

choice! {
    /// What is to be done about a task, from the freest to the strictest.
    pub enum Verdict {
        /// Go ahead.
        Act = "act",
        /// Ask the person first.
        Ask = "ask",
        /// Do not do it.
        Refuse = "refuse",
    }
}

request! {
    /// Something that must be on record before a rule lets an agent act. Give `key` or `attribute`.
    pub struct Condition {
        required {
            /// What to call it when it is missing, such as "shoe size".
            name: String,
        }
        optional {
            /// The brain that holds it. The default is the task's `person`, or else the rule's.
            brain: String,
            /// The key of the memory that gives it.
            key: String,
            /// The attribute of a claim that gives it, about the brain's own person.
            attribute: String,
            /// What the value must be. Without this or `fact`, any value will do.
            equals: String,
            /// The task's fact that the value must equal.
            fact: String,
            /// Whether a `learned` or `now` value will do. The default is no.
            allow_learned: bool,
            /// Whether one that has expired will do. The default is no.
            allow_expired: bool,
        }
    }
}

request! {
    /// The part of an agreement that the Coordinator can check.
    pub struct TaskRule {
        required {
            /// The tasks that it covers: `buy` covers `buy` and `buy/shoes`, and `*` covers all.
            action: String,
            /// What it says of them. With `act`, everything below must hold, or else it is `ask`.
            verdict: Verdict,
        }
        optional {
            /// It covers only tasks that have all of these tags.
            tags: Vec<String>,
            /// The task's amount must be less than this.
            under: Money,
            /// The budget that must have room for the task's amount.
            budget: String,
            /// The brain of that budget. The default is the rule's.
            budget_brain: String,
            /// What must be on record.
            conditions: Vec<Condition>,
            /// The agents that may do it, the preferred first. The default is any.
            agents: Vec<String>,
            /// The most that it allows. The default is `notify`.
            autonomy: Autonomy,
        }
    }
}

request! {
    /// Something that the person has settled, to hold until they change it.
    pub struct Agree {
        required {
            /// Their exact words.
            text: String,
        }
        optional {
            /// The brain to write to, made on first use. The default is `self`.
            brain: String,
            /// Why.
            reason: String,
            /// What the Coordinator is to make of it.
            rule: TaskRule,
            /// The id of the agreement that it replaces.
            supersedes: String,
            /// The project it belongs to.
            project: String,
            /// Its area of life.
            domain: String,
            /// When it was agreed. The default is now.
            at: Timestamp,
            /// When it ends. The default is never.
            valid_until: Timestamp,
        }
    }
}

record! {
    /// A `told` memory that only its person can change.
    pub struct Agreement {
        /// The id of `memory`.
        pub id: String,
        /// Its words, its date and what it supersedes.
        pub memory: Memory,
        /// Why.
        pub reason: Option<String>,
        /// What the Coordinator makes of it.
        pub rule: Option<TaskRule>,
        /// Who agreed, unless it was the file's owner.
        pub person: Option<String>,
    }
}

request! {
    /// A request for the agreements that hold.
    pub struct Agreements {
        required {}
        optional {
            /// The brain to read. The default is `self`.
            brain: String,
            /// Only this project's agreements and those with no project.
            project: String,
        }
    }
}

record! {
    /// The answer to `agreements`.
    pub struct AgreementList {
        /// The agreements, the newest first.
        pub agreements: Vec<Agreement>,
    }
}

choice! {
    /// Something about a person's situation that changes what Brain does.
    pub enum SignalName {
        /// `well`, `tired` or `unwell`.
        PhysicalState = "physical_state",
        /// `low`, `normal` or `high`.
        CognitiveLoad = "cognitive_load",
        /// `alone` or `company`.
        SocialExposure = "social_exposure",
        /// `low`, `normal` or `urgent`.
        PriorityWeight = "priority_weight",
        /// `desktop`, `phone`, `voice` or `watch`.
        FormFactor = "form_factor",
        /// `possible`, `doubtful` or `impossible`.
        Feasibility = "feasibility",
        /// `suggest`, `confirm`, `notify` or `auto`.
        AutonomyDial = "autonomy_dial",
        /// `none`, `existence`, `summary` or `full`.
        DisclosureDial = "disclosure_dial",
    }
}

request! {
    /// A new value for a signal.
    pub struct SetSignal {
        required {
            /// Which.
            name: SignalName,
            /// One of the words that it takes.
            value: String,
        }
        optional {
            /// The person's brain, made on first use. The default is `self`.
            brain: String,
            /// When it expires. The default is in four hours.
            until: Timestamp,
            /// For a dial, make this the person's `told` setting, which does not expire.
            standing: bool,
            /// For `social_exposure`, the actors who can hear. The default is the public.
            present: Vec<String>,
            /// The agent setting it. An agent can only tighten a dial.
            agent: String,
        }
    }
}

record! {
    /// A signal's value in force.
    pub struct Signal {
        /// Which.
        pub name: SignalName,
        /// Its value.
        pub value: String,
        /// For `social_exposure`, who can hear.
        pub present: Vec<String>,
        /// The memory that sets it, which gives its layer and its expiry.
        pub memory: Memory,
    }
}

request! {
    /// A request for the signals in force.
    pub struct Signals {
        required {}
        optional {
            /// The brain to read. The default is `self`.
            brain: String,
        }
    }
}

record! {
    /// The answer to `signals`.
    pub struct SignalList {
        /// One for each signal that is set.
        pub signals: Vec<Signal>,
    }
}

choice! {
    /// What a person wants when what they asked for cannot be had.
    pub enum Substitution {
        /// That, or nothing.
        Exact = "exact",
        /// Something like it will do.
        Any = "any",
    }
}

request! {
    /// A person's standing answer to substitutes.
    pub struct SetSubstitution {
        required {
            /// The answer. Until it is set, it is `exact`.
            mode: Substitution,
        }
        optional {
            /// The person's brain, made on first use. The default is `self`.
            brain: String,
        }
    }
}

request! {
    /// Something in a task that cannot be had as it was asked for.
    pub struct Shortage {
        required {
            /// What was asked for.
            item: String,
            /// The brain of the person who asked.
            person: String,
        }
        optional {
            /// What could be had instead.
            substitute: String,
        }
    }
}

record! {
    /// What to do about one shortage.
    pub struct Swap {
        /// What was asked for.
        pub item: String,
        /// The brain of the person who asked.
        pub person: String,
        /// Their mode.
        pub mode: Substitution,
        /// What to get instead. Without one, the item is left out.
        pub substitute: Option<String>,
        /// The id of the memory that sets their mode.
        pub evidence: Option<String>,
    }
}

request! {
    /// A task to decide on.
    pub struct Decide {
        required {
            /// What sort of task it is, such as `buy/shoes`.
            action: String,
        }
        optional {
            /// The brain whose rules are tried first, before its parents'. The default is `self`.
            brain: String,
            /// The task in words, from which the agent's brief is made.
            description: String,
            /// The brain of the person it is for, whose signals and rules apply too.
            person: String,
            /// What it would cost.
            amount: Money,
            /// What else is so of it, such as `essential` or `production`.
            tags: Vec<String>,
            /// Its particulars, for conditions to be checked against: `{"color": "black"}`.
            facts: Json,
            /// The agents that could do it. The default is those of the rule.
            agents: Vec<String>,
            /// What cannot be had as it was asked for.
            shortages: Vec<Shortage>,
            /// More brains for the brief to draw on.
            brains: Vec<String>,
            /// The project it belongs to.
            project: String,
        }
    }
}

record! {
    /// One thing that a decision rests on.
    pub struct Check {
        /// What was checked.
        pub name: String,
        /// Whether it is verified.
        pub verified: bool,
        /// Why, or why not.
        pub reason: String,
        /// The id of the memory that shows it.
        pub evidence: Option<String>,
    }
}

record! {
    /// The answer to `decide`.
    pub struct Decision {
        /// What is to be done.
        pub verdict: Verdict,
        /// What stands in the way of acting, in words for the person.
        pub missing: Vec<String>,
        /// Everything that was checked.
        pub checks: Vec<Check>,
        /// The agreement that decided it.
        pub agreement: Option<Agreement>,
        /// The brains that were passed over for having no rule that covers it.
        pub escalated: Vec<String>,
        /// The agent to do it.
        pub agent: Option<String>,
        /// How far that agent may go.
        pub autonomy: Autonomy,
        /// Whether the person should be asked or told now, and not at a better time.
        pub interrupt: bool,
        /// What to do about each shortage.
        pub swaps: Vec<Swap>,
        /// What bears on the task, of what that agent may read.
        pub brief: Option<ContextBlock>,
    }
}

request! {
    /// How a task turned out.
    pub struct RecordOutcome {
        required {
            /// The task's `action`.
            action: String,
            /// A `failure` is a mistake. Two lower the task's autonomy until they are reviewed.
            outcome: TaskOutcome,
        }
        optional {
            /// The id of the agreement that it was done under.
            agreement: String,
            /// The brain to write to. The default is the agreement's, or else `self`.
            brain: String,
            /// What happened.
            note: String,
            /// The agent that did it.
            agent: String,
            /// The project it belongs to.
            project: String,
        }
    }
}

request! {
    /// A request for what agents that work side by side have in common.
    pub struct ControlTower {
        required {
            /// The agents.
            agents: Vec<String>,
        }
        optional {
            /// What the work is about.
            query: String,
            /// The brains to read. The default is `self`.
            brains: Vec<String>,
            /// Read only this project's memories and those with no project.
            project: String,
            /// The block's budget. The default is 1,000.
            max_tokens: u32,
        }
    }
}

record! {
    /// The answer to `control_tower`.
    pub struct Tower {
        /// One block that every one of the agents may read.
        pub context: ContextBlock,
        /// What they have each put in the `now` layer and all may read, the newest first.
        pub board: Vec<Memory>,
    }
}

request! {
    /// A result for the next agent to go on from.
    pub struct HandOff {
        required {
            /// The result.
            text: String,
            /// The next agent, who must be allowed to read it.
            to: String,
        }
        optional {
            /// The brain to write to. The default is `self`.
            brain: String,
            /// What it rests on, such as the hand-off before it.
            evidence: Vec<Evidence>,
            /// The agent handing it off.
            agent: String,
            /// The project it belongs to.
            project: String,
            /// Its area of life.
            domain: String,
        }
    }
}

record! {
    /// A result, and where it came from.
    pub struct Baton {
        /// The result. Its `agent` handed it off.
        pub memory: Memory,
        /// Who it is for.
        pub to: String,
        /// What it rests on and what that rests on, the nearest first, as far as they may read it.
        pub provenance: Vec<Memory>,
    }
}

request! {
    /// A request for the results that were handed to an agent, the newest first.
    pub struct HandOffs {
        required {
            /// The agent.
            to: String,
        }
        optional {
            /// The brain to read. The default is `self`.
            brain: String,
            /// The most to return. The default is 100.
            limit: u32,
        }
    }
}

record! {
    /// The answer to `hand_offs`.
    pub struct BatonList {
        /// The results.
        pub batons: Vec<Baton>,
    }
}
