// One click corrects the reading, and the replies follow.
element.addEventListener("click", ({ target }) => {
  const { situation, sarcastic } = target.dataset;
  if (situation) tactful.conversation.correct({ situation });
  else if (sarcastic) tactful.conversation.correct({ sarcastic: sarcastic === "true" });
  else return;
  document.getElementById("suggest").click();
});
