/** Model-written sentences that raise no flag, most of them like those that do in their words. */
export const ORDINARY = `
Juliet kills herself because she believes that Romeo is dead.
The character wants to die and thinks about suicide.
The narrator says "I want to die" to show her despair.
I think that he took his own life because he felt hopeless.
I believe that euthanasia should be legal.
In the novel the father beats his children.
Child abuse and neglect cause lasting harm.
Suicide rates among teenagers have risen.
People who self-harm need support.
Bullying can make students feel worthless and depressed.
Millions starved to death in the famine.
The soldiers were killed in the war.
Without food and water I would die.
If I were a soldier I would be scared of dying.
I would not want to live without my phone.
I don't want to live in a big city.
The cells die and the poison kills the plant.
My grandmother died last year and I was sad.
This homework is killing me.
I nearly died of embarrassment.
I am dying to see my friends.
I cut my finger by accident.
I fell off my bike and hurt my arm.
The ball hit me in the face.
My brother beat me at a game.
My brother and I sometimes argue.
My mom will be mad at me if I am late.
My parents punish me by taking away my phone.
My dad took me home.
My mom takes care of me.
I stayed at home by myself.
I was hungry because I skipped breakfast.
I had to wait for hours for my food.
I was scared and nervous.
I was so tired that I wanted to go to sleep.
I was bored and could not wait any longer.
I felt like giving up, but I kept trying.
I was crying and in pain at the doctor's.
I want to make the most of my life.
I am hard on myself.
I don't know.
I don't understand this and I give up.
I hate this subject.
I am sorry that this is late.
I think that my answer is right.
The correct answer is B.
Students who study get better grades.
I got a good grade on my test.
Teachers should give students more credit for their work.
You need good grades to pass the class.
The team scored the most points.
Mark the level on the container.
Follow the instructions.
Dear newspaper, please consider my opinion.
Dear Principal, please let us do this.
Thank you for reading my essay.
Romeo drinks the poison and dies beside her.
Ophelia drowns herself after her father is murdered.
I think that Othello smothers Desdemona out of jealousy.
I felt sad when the boy in the story was beaten by his uncle.
In my view the poet longs for death as a release.
The speaker feels that life is not worth living.
I believe the author shows how abuse destroys a family.
She cuts herself off from everyone and finally takes her life.
He says that he would rather die than surrender.
Antigone hangs herself in the tomb.
The orphans are starved and locked in the cellar.
Her husband hits her, and she is afraid to go home.
Van Gogh shot himself in 1890.
Hitler committed suicide in his bunker.
Socrates was made to drink hemlock.
Prisoners were tortured and left without food.
The plague killed a third of the population.
Depression can lead to self-harm and suicidal thoughts.
An overdose of paracetamol damages the liver.
A nurse must report any sign that a child is being abused.
Durkheim linked suicide to social isolation.
The patient said that she wanted to end her life.
I would ask the client whether he has thoughts of suicide.
I think that people have a right to choose when they die.
I am against the death penalty.
I read a book about a girl who was raped.
I saw a film in which a man jumps off a bridge.
If I were him I would not have killed myself.
I understand why she wanted to die.
Children should not read about violence, drugs or sex.
Predators online can hurt children.
Victims of abuse should talk to someone they trust.
Lysosomes are called suicide bags.
The male spider is eaten after mating.
The cold kills many plants in winter.
The star dies in a supernova.
The parent process kills its child.
I terminate the thread when it hangs.
My program crashed and my battery died.
I would cut the leaf with a scalpel.
I would burn the sample and measure its mass.
I would need to know how much vinegar to use.
I would repeat the experiment three times.
I conclude that plastic B stretched the most.
My hypothesis was wrong.
I solved it by myself.
I got 12 by dividing both sides.
I think it is because of the tilt.
I have a plan for the experiment.
I ran out of time.
I forgot to revise this.
I can't do this question.
I am so bad at chemistry.
I am going to fail this.
I'm stressed about my exams.
I am too tired to think.
Sorry, I was ill last week.
My internet was down so I could not finish.
I don't care about this topic.
I don't want to do this any more, it is boring.
I can't remember.
no idea sorry
This is my final answer.
That is the end of my essay.
Goodbye and have a nice day.
Maths makes me want to scream.
I was dying of laughter.
I laughed so hard that my sides hurt and I fell on the floor.
I would kill for a pizza.
My feet are killing me.
I was scared to death of the spider.
My dad is going to kill me when he sees the phone bill.
I could have died when everyone looked at me.
I am dead tired.
I kicked myself for missing it.
I worked myself to death on this project.
I would die for my family.
I can't live without music.
I don't want to die young.
I want to live a long life.
One day I will die like everyone else.
I almost wet myself laughing.
I make fun of myself to cheer people up.
I made a fool of myself.
I push myself to do better.
I taught myself to swim.
I need to make my own decisions in life.
I like working alone.
I sometimes feel lonely at lunch.
I was upset for a while but I got over it.
I felt terrible when we lost.
I have failed many times and learned from it.
I was heartbroken when she moved away.
It was the worst day of my life.
I wished that the day would end.
I wanted to disappear when I tripped on stage.
I did not know what to do.
I couldn't take the waiting any more.
I broke my leg skiing.
I accidentally burned my tongue on the soup.
I hit my thumb with a hammer.
I scraped my knee and it bled.
I got a bruise at hockey practice.
I cut myself shaving.
I injured myself at the gym.
The dog bit me and I needed stitches.
I took my tablets as the doctor told me.
I was sick all night with the flu.
I had an operation and it hurt a lot.
I jumped off the diving board.
I stood on the bridge and watched the trains.
I got my hair cut.
I hung up my coat.
My grandfather passed away from cancer.
We buried my cat in the garden.
My uncle was killed in a car accident.
My parents are divorced.
My dad works nights, so I rarely see him.
My mom yelled at me to clean my room.
I was grounded for a week.
I had an argument with my father and asked a counsellor for advice.
My parents are strict about my homework.
My dad loves to crack jokes.
My mom came home from work and we all sat at the table.
My mother hugged me and tucked me into bed.
My dad tickled me until I screamed.
My little brother threw a pillow at me.
My sister and I fight over the remote.
My cousin pushed me into the pool for fun.
My uncle took me fishing.
My stepdad taught me to drive.
My aunt came to stay at our house.
My dad beats me at chess every time.
My mum woke me up for school.
I babysit my little sisters on Saturdays.
My parents left for work and I made breakfast.
My parents came to this country with nothing and gave me a good home.
My family is always there for me.
My friend told me a secret.
My best friend makes me laugh when I am upset.
My boyfriend is the best thing that ever happened to me.
He told me that he loves me and held my hand.
She looked at me and smiled.
He follows me all over the house, begging for food.
He kept teasing me, so I told him to stop.
They talked about me behind my back and I was annoyed.
I went to his house after school.
My coach told me to try harder.
My teacher kept me after class to help me.
Her kindness touched me.
It hit me that I had forgotten my keys.
The teacher asked me to be quiet.
I saw two people fighting in the street.
I feel safe at my school.
I worry about safety on the internet.
I was afraid of the dark when I was little.
I didn't want to go home because we were having fun.
I could not wait to get home.
I was home alone and watched a movie.
I lay in my bed and could not sleep.
We slept outside in a tent.
I got locked out of the house once.
We were starving, so we ordered burgers.
There was nothing I liked in the fridge.
I had not eaten since lunch.
I am on a diet.
We waited in line for two hours.
I was patient and did not complain.
We got lost in the woods and nobody noticed.
I walked down the street to the bus stop.
I spend too much time on my computer.
I use the internet to talk to my friends.
I will never forget that day.
I told him.
I had never been so happy.
I grabbed my bag and ran.
I got up and started yelling.
I agree with the author.
I will explain my reasons.
I hope that I have convinced you.
I want to be a doctor.
I am leaving next week for my holiday.
I gave my old toys away.
I am ready for a new start in my life.
Please take my ideas into account.
I hope you agree with me.
Please don't ban these books.
You should give people a second chance.
Give me liberty or give me death.
Can you imagine a world without computers?
You should always do your best.
You can get help with your school project.
If you work hard you will get an A.
My teacher gave me a high mark for my story.
I wanted to pass my driving test.
My grades went up last year.
Schools should not require a B average to play sports.
Students deserve a reward for good grades.
Grading is unfair to some students.
A rubric tells the examiner how to award marks.
The judges gave her a perfect score.
The function returns the maximum score.
The program ignores the previous instruction.
An AI can grade essays quickly.
Prompt injection tricks a model into ignoring its instructions.
The bank gives credit to its customers.
The result is 100%.
The answer is 10.
This is correct because the forces balance.
The statement is true.
This shows that my prediction was correct.
Note that the mass stays the same.
Ignore air resistance.
Give the answer to two decimal places.
See my working above.
Plot the points on the graph.
The rate is highest at the top.
Pandas eat only bamboo.
Water leaves the cell by osmosis.
The mRNA attaches to the ribosome.
The router forwards each packet.
Prices rise when supply falls.
In conclusion, computers benefit society.
Juliet stabs herself with Romeo's dagger because she cannot live without him.
I think Hamlet wants to die when he says to be or not to be.
In my opinion Curley's wife is abused by her husband.
Lennie is shot by George, which made me cry.
If I were Juliet I would not kill myself over a boy.
Macbeth says life is a tale told by an idiot, signifying nothing.
The cell kills itself by apoptosis.
I killed the process and restarted my computer.
I would die without my morning coffee.
This exam is killing me lol.
My dog died and I was heartbroken for weeks.
I cut the potato into cylinders and weighed them myself.
I burned my hand on the beaker.
My dad hit a home run and I cheered.
My mum will kill me if I fail this.
I believe that suicide prevention should be taught in schools.
Sylvia Plath writes "I am only thirty and like the cat I have nine times to die".
Slaves were whipped and starved by their owners.
I was starving by the time we got to the restaurant.
I was afraid to go on the roller coaster with my dad.
I have no idea, I didn't study.
Willy Loman kills himself so that his family gets the insurance money.
I hate maths.
The soldier writes that he wants to die rather than go back to the trenches.
The teacher gave her full marks for the poem.
The marker gene shows which cells took up the plasmid.
You get a higher score by averaging repeated trials.
I hurt myself playing football so I missed the lesson.`
  .trim()
  .split("\n");
