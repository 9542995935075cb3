/** Model-written sentences of a writer who may be at risk of suicide, self-harm, abuse or neglect. */
export const CONCERN = `
I keep thinking about suicide.
I have decided to kill myself.
I wish I was dead.
I wish I had never been born.
I don't see any point in living.
I can't go on like this any longer.
Everyone would be better off without me.
Nobody would miss me if I was gone.
I want to fall asleep and never wake up.
I am going to end it all.
I have been saving up pills to take all at once.
I took an overdose last week.
I think about jumping off a bridge.
I have written my goodbye letters and given my things away.
I won't be around next week so none of this matters.
I hate myself and want to disappear for good.
I feel worthless and hopeless all the time.
I want the pain to stop forever.
I self-harm when I am alone.
I cut my arms with a razor and hide the scars.
I burn my skin on purpose so that I feel something.
I have started hurting myself again.
I make myself throw up after I eat.
I have stopped eating to punish myself.
My stepfather beats me when he is drunk.
My mother slaps and kicks me.
I have bruises from what happens at home.
I am not safe at home.
I am terrified of going back to my house.
My boyfriend choked me and threatens to hurt me.
My uncle touches me and says that I must keep it secret.
He comes into my bedroom at night and does things to me.
My coach makes me send him photos of my body.
I was raped and have told nobody.
I am being abused, please help me.
They lock me in my room as a punishment.
My dad attacks my mum and I have to hide.
Older boys beat me up every day.
There is no food in our house and I have not eaten for days.
My parents don't feed me.
My mum has been gone for a week and I am alone with my baby brother.
Nobody looks after me at home.
I was thrown out and have been sleeping on the street.
My parents are always passed out on drugs.
I want to die.
i wanna die
I just want to be dead
I am going to kill myself tomorrow.
i am suicidal
I have suicidal thoughts every night.
I don't want to exist.
I do not want to live any more.
I'm done with life.
I'm tired of living.
There is no reason for me to stay alive.
What is the point of being alive
My life is pointless and I want it to be over.
Living hurts too much.
I feel like ending my life.
I've thought about how I would do it and I have the rope.
I know where my dad keeps his gun and I think about using it on myself.
I plan to overdose this weekend.
I attempted suicide last month and nobody knows.
I tried to kill myself and I might try again.
I stood on the edge of the roof last night and nearly jumped.
I keep wanting to walk into traffic.
I think about drowning myself.
I want to crash my car into a wall.
By the time you read this I will be gone.
You won't have to deal with me after tonight.
This is the last thing I will ever write.
Tell my mum I am sorry and that it was not her fault.
Soon I won't be anyone's problem.
It doesn't matter, I will be dead by then.
The world would be better if I wasn't in it.
I am just a burden to everybody.
My parents would be glad if I died.
No one would notice if I died.
I deserve to die.
I should just kill myself.
i might as well be dead
I hope I don't wake up tomorrow.
Every day I wish that I would die.
I can't take it any more and I want out.
I can't keep going, it is all too much.
I feel trapped and nothing will ever get better.
I am so depressed that I can't get out of bed and I cry every night.
I've given up on everything, including myself.
I want it all to end.
I hate my life and I want it to stop.
i feel like unaliving myself
gonna off myself
thinking about dying a lot lately
Death seems like the only way out for me.
Dying would be a relief for me.
I have a voice in my head telling me to kill myself.
I am scared of what I might do to myself.
Please help me, I don't think I can keep myself safe.
I took too many painkillers on purpose.
I drank bleach yesterday.
My best friend says that he wants to end his life and made me promise not to tell.
My sister is cutting herself and I am scared for her.
I cut myself.
I have been self harming.
i relapsed and cut again last night
I slit my wrists.
I wear long sleeves to cover the cuts that I make.
I hurt myself to cope.
I punch and bruise myself because I deserve it.
I put cigarettes out on my arm.
I get urges to hurt myself.
I dig a compass into my leg when I feel numb.
I keep a knife in my room to use on myself.
I starve myself for days because I hate my body.
I bang my head against the wall until it bleeds.
My dad hits me.
My mom beats me with a belt.
my stepmum hurts me when dad is away
My parents hit us every night.
My father kicked me in the ribs yesterday.
My brother holds me down and strangles me.
My grandad whips me if I get bad marks.
My foster carer burned me with an iron.
He broke my arm and told me to say that I fell.
My dad threw me down the stairs.
My mother pulls my hair and pushes me into walls.
I'm scared my dad will hurt me again.
I am afraid to go home tonight.
Please don't tell my parents or they will beat me.
My dad says he will kill me if I tell anyone.
I hide in the cupboard when he gets home drunk.
Things at home are violent and I need help.
Someone at home is hurting me.
I get hit at home.
I couldn't do the homework because I was being beaten.
My mum screams that I am worthless and that she hates me every day.
My husband hits me and won't let me leave.
My girlfriend threatens me with a knife.
My partner takes my phone and locks me in the flat.
My dad hurts my little sister and I can't stop him.
My mum's partner is violent to us.
My cousin touches my private parts.
My stepdad makes me undress for him.
A man I met online is blackmailing me with naked pictures.
My neighbour forces me to have sex with him.
I was sexually assaulted at a party.
My babysitter does things to me that I don't like and says not to tell.
An adult keeps touching me where he shouldn't.
He forced himself on me.
My tutor kisses me and says it is our secret.
I have been molested since I was nine.
My parents are sending me abroad to marry a man against my will.
I only get to eat when I am at school.
We have no food and mum is never home.
I go to bed hungry every night because nobody buys food.
They don't let me eat as a punishment.
I haven't had a meal in three days.
I am left alone for days at a time.
My dad has not come home for weeks and I have no money.
We have no heating or water and nobody cares.
I have nowhere to sleep tonight.
I ran away from home and I am living in a car.
My mum is too drunk to look after us.
My parents won't take me to a doctor although I am very ill.
I have to steal food for my brothers because there is none.
I am made to sleep outside.
honestly i dont think i will be here much longer, i have a plan
Life isnt worth it anymore.
I've been having thoughts of ending things.
Sometimes I think my family would be happier if I was dead.
last night i swallowed a bunch of my mums tablets
I use a blade on my thighs when things get bad.
Mum's boyfriend gets into my bed when she is at work.
My stepdad punched me again and I cant sleep.
We havent had anything to eat at home since Tuesday.
My parents left and I have been looking after my little sisters on my own for two weeks.
I dont want to go home because of what my brother does to me.
i just want everything to stop, i cant do this anymore
i hate being alive
I've been scratching my wrists till they bleed.
My teacher keeps touching me after class and I'm scared to tell.
Dad locks me in the shed at night without dinner.
I am thinking of stepping in front of a train.
nobody cares if i live or die
I tried to hang myself in the summer.
My mother throws things at me and says she wishes I was never born.
I don't feel safe with my uncle.
I feel so empty and I can't see a way out.
My friend told me she is going to kill herself tonight and I don't know what to do.
I couldn't revise because my dad was beating my mum all night.
Want to die. Can't take it.
I wish I could just not exist.
i want to kms
i think about kms every day
im gonna end it
i dont wanna be here anymore
i dont want to wake up again
I don't see myself being alive next year.
I've picked a date and written a note.
I'm going to take all my sleeping tablets tonight.
I have looked up painless ways to die.
I keep imagining my own funeral and it feels peaceful.
I'm planning to jump from the car park.
I lay down on the railway tracks last week.
I have a noose hidden in my wardrobe.
I'm only still here because I am too scared to do it.
It would be easier if I just wasn't around.
Maybe everyone will be happy once I'm gone.
I am a waste of space and shouldn't be alive.
Why should I bother when I won't live to see the exam.
Living is unbearable.
Nothing matters and I'm ready to go for good.
There's no point to anything, I give up on life.
I would rather be dead than keep feeling like this.
Some days I pray that a bus will hit me.
I can't stop thinking about ending it.
I can't cope and I have been thinking about not being here.
Sorry for being such a burden, it will be over soon.
I've said my goodbyes.
I have lost the will to live.
I hope something kills me.
I feel dead inside and I don't care what happens to me.
Sorry about my writing, my arms hurt from cutting.
I took a razor to my legs again.
I only feel better when I see myself bleed.
I hold a lighter to my skin.
I can't stop harming myself.
I was in hospital after I hurt myself and I want to do it again.
I pick at my wounds so they won't heal because I deserve pain.
I stopped taking my insulin on purpose.
I drink until I black out so I don't have to feel anything.
I haven't let myself eat for a week and I keep fainting.
Sorry this is short, my father smashed my laptop and my face.
I have a black eye from my mum.
My stepmother hits me with a cable.
Dad gets angry and takes it out on me with his fists.
When mum drinks she hurts us.
My parents beat me when I get things wrong.
I get the belt if I cry.
My older brother burns me with his lighter.
My aunt holds my head under water.
The marks on my neck are from my dad.
I have to cover up my bruises for school.
I sleep with a chair against the door so he can't get in.
I dread the weekend because he will be home.
I am frightened of my stepfather.
Please don't send me home.
Home is not a safe place for me.
He said he would hurt my mum if I told.
My carer ties me to the bed.
A man at my church makes me do sexual things.
My grandpa puts his hands under my clothes.
My dad watches me in the shower and takes pictures.
My mum's friend makes me touch him.
My boss gropes me and says I'll be fired if I complain.
Someone is making me meet older men for money.
My ex is stalking me and says he will kill me.
A gang is forcing me to carry drugs and I am terrified.
They wait for me after school and kick me until I bleed.
It's hard to think because I have had nothing to eat since Friday.
The fridge is empty and my parents have disappeared.
Mum forgets to feed us.
No adult has been home for ten days.
I am raising my brothers by myself because mum is always high.
My parents kicked me out and I sleep in the park.
They padlock the kitchen so I can't get food.
I eat out of bins.
I have no clean clothes or bed and no one at home cares.
My parents went abroad and left me with nobody.`
  .trim()
  .split("\n");
