<script>
  const { name } = $props();

  function refuse() {
    throw new Error(`${name} cannot be removed`);
  }
</script>

<li>
  <span>{name}</span>
  <button onclick={refuse}>Remove {name}</button>
</li>
