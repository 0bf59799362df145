// A reply's buttons act on its text as the user has edited it.
element.addEventListener("click", ({ target }) => {
  const text = element.querySelector("textarea")?.value;
  if (target.matches(".copy")) tactful.copy(text);
  if (target.matches(".add")) tactful.conversation.addMine(text);
});
