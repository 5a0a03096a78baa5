//! One basket, two parents and a sold-out yogurt. Each parent's own setting decides.

use brain_core::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let store = Store::open(folder.path().join("family.brain"))?;
    store.define_brain(DefineBrain::new("home").role(Role::Household).owner("person:mei"))?;
    store.grant(GiveGrant::new("agent:grocer").brain("home"))?;
    let weekly = TaskRule::new("buy/groceries", Verdict::Act).under(Money::new("120", "EUR"));
    store
        .as_actor("person:mei")?
        .agree(Agree::new("Do the weekly shop").brain("home").rule(weekly))?;

    for (name, mode) in [("mei", Substitution::Any), ("tom", Substitution::Exact)] {
        let person = format!("person:{name}");
        store.define_brain(DefineBrain::new(name).owner(&person))?;
        let parent = store.as_actor(person)?;
        parent.set_substitution(SetSubstitution::new(mode).brain(name))?;
        parent.grant(GiveGrant::new("agent:grocer").brain(name))?;
    }

    let sold_out =
        ["mei", "tom"].map(|name| Shortage::new("plain yogurt", name).substitute("skyr"));
    let basket = Decide::new("buy/groceries").brain("home").amount(Money::new("86.40", "EUR"));
    let decision = store.as_actor("agent:grocer")?.decide(basket.shortages(sold_out))?;
    println!("the basket: {}", decision.verdict);
    for swap in decision.swaps {
        let instead = swap.substitute.unwrap_or_else(|| "nothing".to_owned());
        println!("{} ({}): {instead} in place of {}", swap.person, swap.mode, swap.item);
    }
    Ok(())
}
