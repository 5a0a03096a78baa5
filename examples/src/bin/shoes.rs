//! "My shoes are tight." Five brains are read to decide whether an agent may just buy new ones.

use brain_core::*;
use serde_json::json;

fn yen(amount: u32) -> Money {
    Money::new(amount.to_string(), "JPY")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let store = Store::open(folder.path().join("family.brain"))?;
    let mum = set_up(&store)?;
    let (coordinator, shopper) =
        (store.as_actor("agent:coordinator")?, store.as_actor("agent:shopper")?);

    println!("== Sota says: my shoes are tight");
    let offer = |price| {
        let task = Decide::new("buy/shoes").brain("home").person("sota").tags(["essential"]);
        task.description("school shoes for Sota")
            .amount(yen(price))
            .facts(json!({"color": "black"}))
    };
    report("With his size only guessed", &coordinator.decide(offer(4_800))?);
    mum.remember(Remember::new("Sota wears size EU 35").brain("sota").key("shoe size"))?;
    report("At 5,200 yen", &coordinator.decide(offer(5_200))?);
    let decision = coordinator.decide(offer(4_800))?;
    report("At 4,800 yen", &decision);
    print!("{}", decision.brief.map(|brief| brief.text + "\n").unwrap_or_default());

    println!("== The shopper buys the next size up");
    let held =
        shopper.reserve(Reserve::new("essentials", yen(4_800)).brain("finance").note("shoes"))?;
    let budget = shopper.spend(held.id)?.budget;
    println!("finance: {} yen spent, {} left", budget.spent.amount, budget.available.amount);
    let rule = decision.agreement.ok_or("no rule was used")?;
    let done = RecordOutcome::new("buy/shoes", TaskOutcome::Success).agreement(&rule.id);
    let done = shopper.record_outcome(done.note("ordered EU 36"))?.memory;
    println!("{}: {}, under {:?}", done.brain, done.text, rule.memory.text);
    let size = Remember::new("Sota wears size EU 36").brain("sota").key("shoe size");
    let size = shopper.remember(size.evidence([&done.id]))?;
    println!("sota: {} [{}, {}]", size.memory.text, size.memory.layer, size.outcome);

    println!("== A week later: they pinch");
    let correction = Correct::new(&size.memory.id, "they pinch; an order is no proof of fit");
    let settled = mum.correct(correction)?.memory;
    println!("{} is {}", settled.text, settled.status);
    let known = mum.recall(Recall::new("Sota's shoe size").brain("sota").limit(1))?;
    println!("on record: {}", known.hits[0].memory.text);
    Ok(())
}

/// Returns the mother's handle.
fn set_up(store: &Store) -> Result<Store> {
    store.define_brain(DefineBrain::new("home").role(Role::Household).owner("person:mum"))?;
    store.define_brain(DefineBrain::new("sota").owner("person:sota").guardians(["person:mum"]))?;
    for name in ["finance", "education", "calendar"] {
        store.define_brain(DefineBrain::new(name).role(Role::Domain).owner("person:mum"))?;
    }
    let mum = store.as_actor("person:mum")?;
    for brain in ["home", "sota", "finance", "education", "calendar"] {
        mum.grant(GiveGrant::new("agent:coordinator").brain(brain))?;
    }
    // The shopper has no need to know the family's plans.
    mum.grant(GiveGrant::new("agent:shopper").brain("education"))?;
    for brain in ["home", "sota", "finance"] {
        mum.grant(GiveGrant::new("agent:shopper").brain(brain).read(Disclosure::Full).write(true))?;
    }

    mum.set_budget(SetBudget::new("essentials", yen(15_000)).brain("finance"))?;
    let code = Remember::new("School shoes must be black").brain("education").key("dress code");
    mum.remember(code.claims([Claim::new("school shoes", "color", "black")]))?;
    mum.remember(
        Remember::new("Sota has a match on Saturday").brain("calendar").key("next match"),
    )?;
    let guess = Remember::new("Sota wears size EU 35").brain("sota").key("shoe size");
    store.as_actor("agent:shopper")?.remember(guess)?;

    let rule = TaskRule::new("buy/shoes", Verdict::Act)
        .tags(["essential"])
        .under(yen(5_000))
        .budget("essentials")
        .budget_brain("finance")
        .agents(["agent:shopper"])
        .conditions([
            Condition::new("shoe size").key("shoe size"),
            Condition::new("dress code").brain("education").key("dress code").fact("color"),
            Condition::new("needed by").brain("calendar").key("next match"),
        ]);
    mum.agree(Agree::new("Just buy essential shoes under 5,000 yen").brain("home").rule(rule))?;
    Ok(mum)
}

fn report(case: &str, decision: &Decision) {
    let verified = decision.checks.iter().filter(|check| check.verified).map(|check| &*check.name);
    let why = match decision.verdict {
        Verdict::Act => format!("verified: {}", verified.collect::<Vec<_>>().join(", ")),
        _ => decision.missing.join("; "),
    };
    println!("{case}: {} ({why})", decision.verdict);
}
