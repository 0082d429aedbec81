"""What files mean for each other, judged by their content. Every source goes through here.

1. A file's account is what it states, else that of a file whose rows it shares or whose balance it continues,
   else what its name suggests.
2. A file displaces rows of another only if both are of one account and its own rows cover those days. A title's
   period proves nothing, since a cut copy keeps its title. A hand-kept file is displaced by its own next version.
3. A file that fails its own totals displaces nothing.
4. Two files that nearly agree tell of the same events. The later wins, and the difference is shown.
5. Whatever takes rows out of force says which, and what they were worth.
"""
