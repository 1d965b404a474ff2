"""The letters that a crew is sent: by its creditor on the Debt table, and by an official on the Outlaw table."""

from bot.rules.state.model import Track

# By the key of the row's effect.
LETTERS: dict[str, tuple[str, ...]] = {
    "dividend": (
        "We have had an excellent quarter, thanks in part to you. Please enjoy this gesture, which sets no precedent.",
        "As a valued liability, you qualify for our loyalty program. Travel is one way, and subject to our needs.",
        "A clerical error has been made in your favor. The clerk has been dealt with, but you may keep the ticket.",
    ),
    "opportunity": (
        "Your account has been selected for an assignment that our salaried staff have declined.",
        "An opening has come up, rather suddenly. The previous holder's equipment is available, once it is rinsed.",
        "We are pleased to offer you double our usual rate. Please do not ask our usual contractors why.",
    ),
    "anxiety": (
        "This is a courtesy reminder of your balance. Further courtesies will follow hourly.",
        "There is no cause for concern at this time. We will write again the moment that there is.",
        "We called while you were asleep, and did not like to wake you. You looked so tired.",
    ),
    "credit_limit": (
        "Your request has been declined. To save you time, so has your next one.",
        "We have reviewed your potential, and find that you have reached it.",
        "Our confidence in you is undiminished. It has simply been capped.",
    ),
    "wear_and_tear": (
        "Scheduled maintenance was deferred to keep your payments low. You may hear a cracking sound.",
        "Your armor was rated for a fixed number of impacts. Our records show that it was not new when issued.",
        "A recall notice was sent to your previous address. It concerned the seams.",
    ),
    "nepotism": (
        "A director's relative is seeking field experience. Thank you for volunteering.",
        "Please welcome your new colleague, whose qualifications include a surname.",
        "We have identified a gap in your team, and a nephew of the same shape.",
    ),
    "lockdown": (
        "Your jump clearance is being kept safe at our office. We like to know where our investments are.",
        "For your convenience, everything you need is now located in this system.",
        "Your travel plans have been noted, considered and shredded. Enjoy the local sights.",
    ),
    "behest": (
        "We have a small favor to ask. The word favor is used here in its contractual sense.",
        "An errand has come up in your general direction. We have accepted on your behalf.",
        "You mentioned that you would do anything to clear your balance. The call was recorded.",
    ),
    "out_of_warranty": (
        "Your coverage ended at midnight. The fault was logged at one minute past.",
        "We are sorry to hear that your equipment has failed. Our records show that you relied on it.",
        "The warranty covered normal use. Nothing you have done with it was normal.",
    ),
    "payroll_issue": (
        "This month's wages are under review. Your staff have been told whom to ask about it.",
        "Wages have been delayed by a technical fault. We have no plans to locate it.",
        "Your staff have been paid in full, in the sense that we have thanked them.",
    ),
    "assurance": (
        "To protect you from further decisions, we will be making them together.",
        "Your judgment has been assessed, and you will be relieved to hear that it is no longer required.",
        "Please submit all future plans in triplicate. Allow six weeks for emergencies.",
    ),
    "frozen": (
        "We noticed unusual activity on your account: you were using it. This has been corrected.",
        "Your money is perfectly safe. Nobody can get at it.",
        "To help you save, we have removed the alternative.",
    ),
    "best_before": (
        "Your supplies were sourced at a considerable discount. The reason is printed on the underside.",
        "The dates on your supplies were a matter of opinion. The supplies have now given theirs.",
        "Batch 40 has been withdrawn from sale. Please do not open it, or stand near it.",
    ),
    "chaperone": (
        "An associate will attend your next engagement. The associate is insured for more than you are.",
        "You will be joined by an observer. Please act naturally, and stand between them and any danger.",
        "One of our rising stars wishes to see how the work is done. We expect them back in one piece.",
    ),
    "headhunter": (
        "Another party has made your staff a better offer. We understand it was not difficult.",
        "A competitor has asked us for your staff's contact details. They offered a very fair price.",
        "Your employees have been seen reading a brochure. It has pictures of windows.",
    ),
    "final_notice": (
        "As you did not answer our earlier letters, we have answered them for you. Thank you for your payment.",
        "We found some money in your accounts, and have returned it to its owner.",
        "This is your final notice. It is also your receipt.",
    ),
    "lockout": (
        "Your docking privileges have been withdrawn. The port wishes you a pleasant orbit.",
        "One of our partner ports has asked to see less of you. We have agreed on a figure of none.",
        "Your berth has been given to a customer in good standing. So has your welcome.",
    ),
    "consolidation": (
        "Your account has been sold as part of a lot. Its new owners have some ideas.",
        "We are excited to announce that you are now somebody else's asset.",
        "Following a merger, your debt has found a new home. It is settling in well, and has grown attached to you.",
    ),
    "extortion": (
        "While reviewing your file we found things that need never leave it. Please keep next week free.",
        "We would hate for certain records to be misfiled with the authorities. Our filing improves when we are happy.",
        "Thank you for donating your time. We enclose some photographs, to help you remember offering.",
    ),
    "foreclosure": (
        "A team has been sent to collect our property. They have no instructions to collect you.",
        "Our relationship has run its course. Please leave the keys in the ship, and the ship where we can see it.",
        "Recovery agents will call shortly. You need not be present, or alive, for their visit.",
    ),
    "fine": (
        "There is an irregularity in your papers. It can be made regular at this window.",
        "Your permit is the old kind. The new kind is identical, and costs this much.",
        "You have been selected at random for a penalty. It is the third time this week that random has meant you.",
    ),
    "bribe": (
        "My screen shows a warrant. It is an old screen, and has been known to go blank.",
        "I have to step away from this warrant for a moment. How long a moment is up to you.",
        "This looks like you, but the light is poor. It could get poorer.",
    ),
    "imprisonment": (
        "Please remain where you are. Your onward travel has been arranged.",
        "Welcome to the port. We have a room ready, and you may keep it for years.",
        "Your documents are in order, and so is the warrant attached to them. Hands, please.",
    ),
    "execution": (
        "Your case was heard in your absence. You are required only for the final part.",
        "There is no need to fill in the departure card.",
        "The court thanks you for attending. It will not keep you long.",
    ),
    "termination": (
        "Your file has been closed. Officers are on their way to bring the facts into line with it.",
        "This announcement is for all other passengers: please lie flat.",
        "Our records list you as deceased. We apologize for the delay.",
    ),
}

# For a check that was passed.
PASSED: dict[Track, tuple[str, ...]] = {
    "debt": (
        "Your account has been reviewed, and nothing needs to happen to you at this time.",
        "Your file reached the top of the pile just as we went to lunch.",
        "We have no news for you today. Please do not get used to it.",
    ),
    "outlaw": (
        "Everything seems to be in order. Move along before I look again.",
        "The system is down, so you are nobody in particular. Enjoy your stay.",
        "You have one of those faces, but my shift ends in four minutes. Next.",
    ),
}
